#pragma once

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

constexpr int EOK = 0;

inline int memcpy_s(void* dst, size_t room, const void* src, size_t bytes) {
  if (bytes > room) return ERANGE;
  memcpy(dst, src, bytes);
  return EOK;
}

inline int memset_s(void* dst, size_t room, int value, size_t bytes) {
  if (bytes > room) return ERANGE;
  memset(dst, value, bytes);
  return EOK;
}

inline int memmove_s(void* dst, size_t room, const void* src, size_t bytes) {
  if (bytes > room) return ERANGE;
  memmove(dst, src, bytes);
  return EOK;
}

inline int strncpy_s(char* dst, size_t room, const char* src, size_t count) {
  const size_t length = strnlen(src, count);
  if (length >= room) return ERANGE;
  memcpy(dst, src, length);
  dst[length] = '\0';
  return EOK;
}

inline int strcpy_s(char* dst, size_t room, const char* src) { return strncpy_s(dst, room, src, room); }

inline int strcat_s(char* dst, size_t room, const char* src) {
  const size_t length = strnlen(dst, room);
  return strcpy_s(dst + length, room - length, src);
}

/// Gives -1 if the text was cut.
inline int vsnprintf_s(char* dst, size_t room, size_t count, const char* format, va_list values) {
  const size_t size = count < room ? count + 1 : room;
  const int length = vsnprintf(dst, size, format, values);
  return length >= 0 && static_cast<size_t>(length) < size ? length : -1;
}

inline int snprintf_s(char* dst, size_t room, size_t count, const char* format, ...) {
  va_list values;
  va_start(values, format);
  const int length = vsnprintf_s(dst, room, count, format, values);
  va_end(values);
  return length;
}

#define sprintf_s(dst, room, ...) snprintf_s(dst, room, room, __VA_ARGS__)
