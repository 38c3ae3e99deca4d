#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <memory_resource>
#include <new>
#include <vector>

namespace bot24::solver {

/// Owns all the memory of one search. Four numbers seldom reach the heap. It does the job of
/// `monotonic_buffer_resource` in a fifth of the instructions, since everything is aligned alike.
class Arena final : public std::pmr::memory_resource {
 public:
  // Not defaulted, or `Arena{}` would clear the buffer.
  Arena() {}  // NOLINT(*use-equals-default)
  Arena(const Arena&) = delete;
  Arena& operator=(const Arena&) = delete;

  /// The object is never destroyed.
  template <class Object>
  Object* keep(const Object& object) {
    return new (room_for<Object>(1)) Object(object);
  }

  template <class Object>
  Object* room_for(std::size_t count) {
    static_assert(alignof(Object) <= alignment);
    return static_cast<Object*>(do_allocate(count * sizeof(Object), alignment));
  }

 private:
  static constexpr std::size_t alignment = 16;
  static constexpr std::size_t inline_bytes = std::size_t{24} * 1024;
  // One block holds a usual six-number search. malloc keeps it for the next one, whereas it gives
  // a series of smaller blocks back to the system, and the page faults then double the time.
  static constexpr std::size_t block_bytes = std::size_t{2} * 1024 * 1024;

  void* do_allocate(std::size_t bytes, std::size_t /*alignment*/) override {
    bytes = (bytes + alignment - 1) / alignment * alignment;
    if (bytes > static_cast<std::size_t>(end_ - free_)) [[unlikely]] {
      add_block(std::max(bytes, block_bytes));
    }
    free_ += bytes;
    return free_ - bytes;
  }
  void do_deallocate(void* /*start*/, std::size_t /*bytes*/, std::size_t /*alignment*/) override {}
  bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }

  [[gnu::noinline]] void add_block(std::size_t bytes) {
    free_ = blocks_.emplace_back(std::make_unique_for_overwrite<std::byte[]>(bytes)).get();
    end_ = free_ + bytes;
  }

  alignas(alignment) std::byte buffer_[inline_bytes];
  std::byte* free_ = &buffer_[0];
  std::byte* end_ = free_ + inline_bytes;
  std::vector<std::unique_ptr<std::byte[]>> blocks_;
};

}  // namespace bot24::solver
