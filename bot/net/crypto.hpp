#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace bot24::net {

/// Digests come as lower-case hex, as every platform writes them.
std::string sha1_hex(std::string_view data);
std::string hmac_sha1_hex(std::string_view key, std::string_view data);
std::string hmac_sha256_hex(std::string_view key, std::string_view data);

std::string base64_encode(std::string_view bytes);
/// Needs its `=` padding. Stray bits in the last character are ignored.
std::optional<std::string> base64_decode(std::string_view text);

/// Unguessable.
std::string random_bytes(std::size_t count);
/// `count` random bytes, as twice as many hex digits.
std::string random_hex(std::size_t count);

/// Takes the same time wherever the two differ.
bool secrets_equal(std::string_view left, std::string_view right);

}  // namespace bot24::net
