#include "bot/platforms/wechat/envelope.hpp"

#include <algorithm>
#include <array>
#include <boost/algorithm/hex.hpp>

#include "bot/async/number.hpp"
#include "bot/net/crypto.hpp"
#include "bot/platforms/wechat/refusal.hpp"

namespace bot24::platforms::wechat {
namespace {

// The query's signature does not cover the body, so an overheard one must soon be worthless.
constexpr std::chrono::seconds max_clock_gap = std::chrono::minutes(10);
constexpr std::size_t nonce_bytes = 8;
// WeChat's have about ten digits. With a whole `Encrypt` in the nonce, which is longer than this,
// an overheard `msg_signature` would pass for a query's signature that has never been used.
constexpr std::size_t max_nonce_characters = 40;

std::string sign(std::string_view token, std::string_view timestamp, std::string_view nonce,
                 std::string_view encrypted = {}) {
  std::array parts{token, timestamp, nonce, encrypted};
  std::ranges::sort(parts);
  std::string joined;
  joined.reserve(token.size() + timestamp.size() + nonce.size() + encrypted.size());
  for (const auto part : parts) joined += part;
  return net::sha1_hex(joined);
}

bool is_recent(std::string_view timestamp, game::Instant now) {
  const auto sent = parse_number<std::int64_t>(timestamp);
  return sent && *sent >= game::unix_seconds(now - max_clock_gap) &&
         *sent <= game::unix_seconds(now + max_clock_gap);
}

}  // namespace

void verify_query(const net::Form& query, const Keys& keys, game::Instant now) {
  const auto signature = query.get("signature");
  const auto timestamp = query.get("timestamp");
  if (signature.empty()) {
    throw Refusal::forbidden(
        "there is no signature: the request is not from WeChat, or a proxy drops its query",
        // A scanner's visit says nothing about the account's health.
        Remedy::none);
  }
  if (!net::secrets_equal(signature, sign(keys.token, timestamp, query.get("nonce")))) {
    throw Refusal::forbidden("the signature is wrong: wechat.token must be the console's Token",
                             Remedy::copy_token);
  }
  if (query.get("nonce").size() > max_nonce_characters) {
    throw Refusal::forbidden("the nonce is too long: the request is not from WeChat");
  }
  if (!is_recent(timestamp, now)) {
    throw Refusal::forbidden("the timestamp is over 10 minutes off: check this machine's clock",
                             Remedy::set_clock);
  }
}

std::string signed_query(const Keys& keys, game::Instant now) {
  const auto timestamp = unix_seconds(now);
  const auto nonce = net::random_hex(nonce_bytes);
  return "signature=" + sign(keys.token, timestamp, nonce) + "&timestamp=" + timestamp +
         "&nonce=" + nonce;
}

Fields open_envelope(const net::Request& request, const Keys& keys) {
  const auto& query = request.query;
  Fields outer(request.body);
  const auto encrypted = outer["Encrypt"];
  if (!keys.cipher) {
    // The compatible mode sends the message both ways, and takes a plain reply.
    if (encrypted.empty() || !outer["MsgType"].empty()) return outer;
    throw Refusal::forbidden(
        "the message is encrypted, as the console is in safe mode: set wechat.aes_key and "
        "wechat.app_id",
        Remedy::choose_plain_mode);
  }
  if (encrypted.empty()) {
    throw Refusal::forbidden(
        "the message is not encrypted, as the console is in plain mode: choose safe mode there, or "
        "unset wechat.aes_key",
        Remedy::choose_safe_mode);
  }
  const auto expected = sign(keys.token, query.get("timestamp"), query.get("nonce"), encrypted);
  if (!net::secrets_equal(query.get("msg_signature"), expected)) {
    throw Refusal::forbidden("msg_signature is wrong: the body was not signed with wechat.token",
                             Remedy::copy_token);
  }
  return Fields(keys.cipher->decrypt(encrypted));
}

std::string seal(std::string xml, const Keys& keys, game::Instant now) {
  if (!keys.cipher) return xml;
  const auto encrypted = keys.cipher->encrypt(xml);
  const auto timestamp = unix_seconds(now);
  // The first block is random already.
  const auto nonce = boost::algorithm::hex_lower(encrypted.substr(0, nonce_bytes));
  return write_xml({{"Encrypt", encrypted},
                    {"MsgSignature", sign(keys.token, timestamp, nonce, encrypted)},
                    {.name = "TimeStamp", .text = timestamp, .number = true},
                    {"Nonce", nonce}});
}

std::string unix_seconds(game::Instant instant) {
  return std::to_string(game::unix_seconds(instant));
}

}  // namespace bot24::platforms::wechat
