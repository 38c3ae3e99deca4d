#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <string>
#include <unordered_map>

namespace bot24::net {

/// A limit on what each address holds open at once. `127.0.0.1` and `::1` have none, since they are
/// the operator's own tools or proxy. Called from any thread.
class ConnectionLimit {
 public:
  /// Counts for as long as a copy of it exists, which may be longer than the ConnectionLimit does.
  using Place = std::shared_ptr<const void>;

  /// 0 is no limit.
  explicit ConnectionLimit(std::size_t limit) : limit_(limit) {}

  /// Null if the address is at its limit.
  Place take(const std::string& address);

 private:
  struct Counts {
    std::mutex mutex;
    std::unordered_map<std::uint64_t, std::size_t> held;
  };

  const std::size_t limit_;
  const std::shared_ptr<Counts> counts_ = std::make_shared<Counts>();
};

}  // namespace bot24::net
