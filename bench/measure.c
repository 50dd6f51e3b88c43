/* measure COMMAND...: runs it without output, and prints its exit code, CPU seconds and peak bytes.
 * A child starts with its parent's peak, so the parent has to be this small. */
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_SECONDS = 5, NOT_STARTED = 127 };

#ifdef __APPLE__
enum { RSS_UNIT = 1 };
#else
enum { RSS_UNIT = 1024 };
#endif

static double seconds(struct timeval time) {
  return (double)time.tv_sec + 1e-6 * (double)time.tv_usec;
}

int main(int argc, char **argv) {
  if (argc < 2) return 2;
  const pid_t child = fork();
  if (child == 0) {
    setrlimit(RLIMIT_CPU, &(struct rlimit){MOST_SECONDS, MOST_SECONDS});
    if (freopen("/dev/null", "w", stdout) && freopen("/dev/null", "w", stderr))
      execv(argv[1], argv + 1);
    _exit(NOT_STARTED);
  }
  int status;
  struct rusage usage;
  if (child < 0 || waitpid(child, &status, 0) < 0 || getrusage(RUSAGE_CHILDREN, &usage) != 0)
    return 2;
  printf("%d %f %.0f\n", WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status),
         seconds(usage.ru_utime) + seconds(usage.ru_stime), (double)usage.ru_maxrss * RSS_UNIT);
  return 0;
}
