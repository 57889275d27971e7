/* The host's calls, as C99 and as C++11. Each line of output is a name and what those calls gave. */

#include <stdio.h>

#include "acl/acl.h"

static void device(void) {
  uint32_t count = 0;
  int32_t id = -1;
  int64_t vectors = 0, cubes = 0;
  aclrtRunMode mode = ACL_DEVICE;
  aclrtContext context = NULL, current = NULL;
  aclrtGetDeviceCount(&count);
  aclrtCreateContext(&context, 3);
  aclrtGetCurrentContext(&current);
  aclrtGetDevice(&id);
  aclrtGetRunMode(&mode);
  aclrtGetDeviceInfo(0, ACL_DEV_ATTR_VECTOR_CORE_NUM, &vectors);
  aclGetDeviceCapability(0, ACL_DEVICE_INFO_AI_CORE_NUM, &cubes);
  printf("device %u %d %d %d %s %d %d\n", count, id, current == context, mode == ACL_HOST, aclrtGetSocName(), (int)cubes, (int)vectors);
  aclrtDestroyContext(context);
  printf("stale context %d\n", aclrtSetCurrentContext(context));
}

static void rows(void) {
  const char text[] = "ab.cd.ef.";
  char back[10] = "";
  void* memory = NULL;
  aclrtMalloc(&memory, 6, ACL_MEM_MALLOC_HUGE_FIRST);
  aclrtMemcpy2d(memory, 2, text, 3, 2, 3, ACL_MEMCPY_HOST_TO_DEVICE);
  aclrtMemcpy(back, sizeof back, memory, 6, ACL_MEMCPY_DEFAULT);
  printf("rows %s\n", back);
  printf("too long %d\n", aclrtMemset(memory, 100, 0, 65));
  printf("%s\n", aclGetRecentErrMsg());
  printf("not on the device %d\n", aclrtMemcpy(back, sizeof back, text, 1, ACL_MEMCPY_HOST_TO_DEVICE));
  printf("null %d\n", aclrtMalloc(NULL, 1, ACL_MEM_MALLOC_HUGE_FIRST));
  printf("not from the host's allocator %d\n", aclrtFreeHost(memory));
  aclrtFree(memory);
}

static void streams(void) {
  aclrtStream first, second;
  aclrtEvent event;
  float milliseconds;
  aclrtCreateStream(&first);
  aclrtCreateStreamWithConfig(&second, 0, ACL_STREAM_FAST_SYNC);
  aclrtCreateEventExWithFlag(&event, ACL_EVENT_SYNC);
  printf("not recorded %d\n", aclrtEventElapsedTime(&milliseconds, event, event));
  aclrtRecordEvent(event, first);
  printf("wait %d\n", aclrtStreamWaitEvent(second, event));
  aclrtDestroyStream(second);
  printf("stale stream %d\n", aclrtSynchronizeStreamWithTimeout(second, 100));
}

static void descriptions(void) {
  int64_t shape[] = {3, 5}, size = 0;
  aclTensorDesc* tensor = aclCreateTensorDesc(ACL_BF16, 2, shape, ACL_FORMAT_ND);
  aclDataBuffer* buffer = aclCreateDataBuffer(shape, sizeof shape);
  aclGetTensorDescDimV2(tensor, 1, &size);
  printf("tensor %d %d %d %d\n", (int)size, (int)aclGetTensorDescElementCount(tensor), (int)aclGetTensorDescSize(tensor), aclGetTensorDescType(tensor));
  printf("buffer %d %d\n", aclGetDataBufferAddr(buffer) == shape, (int)aclGetDataBufferSizeV2(buffer));
  aclDestroyTensorDesc(tensor);
  aclDestroyDataBuffer(buffer);
}

int main(void) {
  aclInit(NULL);
  device();
  rows();
  streams();
  descriptions();
  return aclFinalize();
}
