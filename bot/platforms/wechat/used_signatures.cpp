#include "bot/platforms/wechat/used_signatures.hpp"

#include <algorithm>
#include <charconv>

#include "bot/async/number.hpp"
#include "bot/net/crypto.hpp"
#include "bot/platforms/wechat/refusal.hpp"

namespace bot24::platforms::wechat {
namespace {

std::uint64_t first_64_bits(std::string_view hex_digest) {
  constexpr int base = 16;
  const auto digits = hex_digest.substr(0, 2 * sizeof(std::uint64_t));
  std::uint64_t bits = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), bits, base);
  return bits;
}

}  // namespace

void UsedSignatures::claim(const net::Form& query, std::string_view content) {
  const auto signature = first_64_bits(query.get("signature"));
  const auto digest = first_64_bits(net::sha1_hex(content));
  const auto timestamp = parse_number<std::int64_t>(query.get("timestamp")).value_or(0);

  const std::scoped_lock lock(mutex_);
  for (const Generation* generation : {&newer_, &older_}) {
    const auto used = generation->contents.find(signature);
    if (used == generation->contents.end()) continue;
    if (used->second == digest) return;
    throw Refusal::forbidden(
        "the signature has served another message: someone may be reusing WeChat's URLs, so "
        "choose safe mode in the console");
  }
  if (timestamp <= forgotten_until_) {
    throw Refusal::forbidden(
        "the signature is older than those that the bot remembers, so it may have been used");
  }
  if (newer_.contents.size() == at_least_) {
    forgotten_until_ = std::max(forgotten_until_, older_.latest_timestamp);
    std::swap(newer_, older_);
    newer_.contents.clear();
  }
  newer_.contents.emplace(signature, digest);
  newer_.latest_timestamp = std::max(newer_.latest_timestamp, timestamp);
}

}  // namespace bot24::platforms::wechat
