/* POSIX threads, where there are any. */
#ifndef TESTS_POSIX_THREADS_H
#define TESTS_POSIX_THREADS_H

#if defined(_WIN32) || defined(__wasi__)
#define HAS_THREADS 0
#else
#define HAS_THREADS 1
#include <pthread.h>
#endif

#endif
