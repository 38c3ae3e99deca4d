#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <cstdint>
#include <mutex>

#include "bot/net/http.hpp"

namespace bot24::platforms::wechat {

/// A query's signature does not cover the body, so this ties each to the first body that it came
/// with. WeChat's retries repeat that body. Called from any thread.
class UsedSignatures {
 public:
  /// It remembers the last `at_least` signatures, and at most twice as many. They do not expire,
  /// since a signature also fits its timestamp and nonce swapped, and a nonce may be a later time.
  explicit UsedSignatures(std::size_t at_least = 200'000) : at_least_(at_least) {}

  /// For a verified query. Throws Refusal if its signature has served other content, or may have.
  void claim(const net::Form& query, std::string_view content);

 private:
  struct Generation {
    /// The first 64 bits of a signature, and of its content's digest.
    boost::unordered_flat_map<std::uint64_t, std::uint64_t> contents;
    std::int64_t latest_timestamp = 0;
  };

  const std::size_t at_least_;
  std::mutex mutex_;
  Generation newer_;
  Generation older_;
  /// No forgotten signature had a later timestamp.
  std::int64_t forgotten_until_ = 0;
};

}  // namespace bot24::platforms::wechat
