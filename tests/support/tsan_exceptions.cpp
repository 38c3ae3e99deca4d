// Linked into every program of a ThreadSanitizer build.
//
// Threads share an exception by an atomic count, and the last to let go frees it. That count is in
// libstdc++.so, where ThreadSanitizer cannot see it, so it takes the freeing for a race with
// another thread's `what()`. The linker sends both ways of letting go through this lock, which it
// can see.
#include <exception>
#include <mutex>

void end_catch() asm("__real___cxa_end_catch");
void end_catch_in_turn() asm("__wrap___cxa_end_catch");
void release(std::exception_ptr*) asm("__real_" BOT24_RELEASE_SYMBOL);
void release_in_turn(std::exception_ptr*) asm("__wrap_" BOT24_RELEASE_SYMBOL);

namespace {

// Freeing an exception may release one that is nested in it.
std::recursive_mutex turn;

}  // namespace

void end_catch_in_turn() {
  const std::scoped_lock lock(turn);
  end_catch();
}

void release_in_turn(std::exception_ptr* pointer) {
  const std::scoped_lock lock(turn);
  release(pointer);
}
