#pragma once

#include <errno.h>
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
