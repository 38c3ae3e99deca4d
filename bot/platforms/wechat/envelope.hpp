#pragma once

#include <optional>
#include <string>

#include "bot/game/basics.hpp"
#include "bot/net/http.hpp"
#include "bot/platforms/wechat/cipher.hpp"
#include "bot/platforms/wechat/xml.hpp"

namespace bot24::platforms::wechat {

struct Keys {
  std::string token;
  /// Without it the account is in plain mode.
  std::optional<Cipher> cipher;
};

/// Throws Refusal unless the query was signed with the token, and lately.
void verify_query(const net::Form& query, const Keys& keys, game::Instant now);

/// A query that passes that check.
std::string signed_query(const Keys& keys, game::Instant now);

/// The message, checked and decrypted, in a request whose query is verified. Throws Refusal.
Fields open_envelope(const net::Request& request, const Keys& keys);

/// The reply as the account's mode has it sent.
std::string seal(std::string xml, const Keys& keys, game::Instant now);

/// As WeChat writes a time.
std::string unix_seconds(game::Instant instant);

}  // namespace bot24::platforms::wechat
