/* Preloaded on Linux, this halves the rate of a program's clocks and doubles its waits. The
 * program then sees a machine that is twice as fast. `make bench-half-rate` builds and uses it.
 *
 * libfaketime 0.9.10 does not scale sem_clockwait, so Python's timed waits would end at once.
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <poll.h>
#include <pthread.h>
#include <semaphore.h>
#include <sys/epoll.h>
#include <sys/timerfd.h>
#include <time.h>

#define BILLION 1000000000LL
#define REAL(name) \
  ({ static __typeof__(name) *real; real ? real : (real = dlsym(RTLD_NEXT, #name)); })

typedef struct timespec Time;

/* A time of over a billion seconds is a date, and is left alone. */
static Time scaled(Time time, double factor) {
  if (time.tv_sec >= BILLION) return time;
  long long nanoseconds = (time.tv_sec * BILLION + time.tv_nsec) * factor;
  return (Time){nanoseconds / BILLION, nanoseconds % BILLION};
}

#define LONGER(time) ((Time[]){scaled(*(time), 2)})
#define LONGER_MS(ms) ((ms) > 0 && (ms) < BILLION ? 2 * (ms) : (ms))

int clock_gettime(clockid_t clock, Time *time) {
  int failed = REAL(clock_gettime)(clock, time);
  if (!failed) *time = scaled(*time, 0.5);
  return failed;
}

int nanosleep(const Time *time, Time *left) { return REAL(nanosleep)(LONGER(time), left); }

int clock_nanosleep(clockid_t clock, int flags, const Time *time, Time *left) {
  return REAL(clock_nanosleep)(clock, flags, LONGER(time), left);
}

int pthread_cond_timedwait(pthread_cond_t *signal, pthread_mutex_t *lock, const Time *time) {
  return REAL(pthread_cond_timedwait)(signal, lock, LONGER(time));
}

int pthread_cond_clockwait(
    pthread_cond_t *signal, pthread_mutex_t *lock, clockid_t clock, const Time *time) {
  return REAL(pthread_cond_clockwait)(signal, lock, clock, LONGER(time));
}

int sem_clockwait(sem_t *semaphore, clockid_t clock, const Time *time) {
  return REAL(sem_clockwait)(semaphore, clock, LONGER(time));
}

int poll(struct pollfd *files, nfds_t count, int ms) {
  return REAL(poll)(files, count, LONGER_MS(ms));
}

int ppoll(struct pollfd *files, nfds_t count, const Time *time, const sigset_t *mask) {
  return REAL(ppoll)(files, count, time ? LONGER(time) : NULL, mask);
}

int epoll_wait(int file, struct epoll_event *events, int most, int ms) {
  return REAL(epoll_wait)(file, events, most, LONGER_MS(ms));
}

int epoll_pwait(int file, struct epoll_event *events, int most, int ms, const sigset_t *mask) {
  return REAL(epoll_pwait)(file, events, most, LONGER_MS(ms), mask);
}

int timerfd_settime(int file, int flags, const struct itimerspec *timer, struct itimerspec *old) {
  struct itimerspec longer = {scaled(timer->it_interval, 2), scaled(timer->it_value, 2)};
  return REAL(timerfd_settime)(file, flags, &longer, old);
}
