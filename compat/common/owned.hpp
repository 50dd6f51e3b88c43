/* Objects of the C interfaces, which are destroyed even if a caller's callback throws. */
#ifndef COMPAT_COMMON_OWNED_HPP
#define COMPAT_COMMON_OWNED_HPP

#include <exception>
#include <memory>

namespace dropin {

template <typename T, typename Destroy>
std::unique_ptr<T, Destroy> own(T *object, Destroy destroy) {
  return {object, destroy};
}

#ifdef __cpp_exceptions
/* C code cannot clean up after an exception, so one from a callback waits here until that code has
 * returned. After the first, no more callbacks run. */
class Catcher {
public:
  template <typename Body> bool attempt(Body body) noexcept {
    try {
      if (!caught_) body();
    } catch (...) {
      caught_ = std::current_exception();
    }
    return !caught_;
  }

  void rethrow() const {
    if (caught_) std::rethrow_exception(caught_);
  }

private:
  std::exception_ptr caught_;
};
#else
class Catcher {
public:
  template <typename Body> bool attempt(Body body) {
    body();
    return true;
  }

  void rethrow() const {}
};
#endif

} /* namespace dropin */

#endif
