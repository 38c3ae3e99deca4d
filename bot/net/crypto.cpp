#include "bot/net/crypto.hpp"

#include <openssl/crypto.h>
#include <openssl/evp.h>
#include <openssl/hmac.h>
#include <openssl/rand.h>

#include <array>
#include <boost/algorithm/hex.hpp>
#include <memory>
#include <span>
#include <stdexcept>
#include <utility>

namespace bot24::net {
namespace {

using Digest = std::array<unsigned char, EVP_MAX_MD_SIZE>;

const unsigned char* bytes_of(std::string_view text) {
  return reinterpret_cast<const unsigned char*>(text.data());
}

unsigned char* room_in(std::string& text) { return reinterpret_cast<unsigned char*>(text.data()); }

std::string hex(std::span<const unsigned char> bytes) {
  std::string text(bytes.size() * 2, '\0');
  boost::algorithm::hex_lower(bytes.begin(), bytes.end(), text.begin());
  return text;
}

std::string hmac_hex(const EVP_MD* algorithm, std::string_view key, std::string_view data) {
  Digest digest;
  unsigned size = 0;
  // OpenSSL takes a null key to mean the previous one.
  const char* key_bytes = key.empty() ? "" : key.data();
  if (!HMAC(algorithm, key_bytes, static_cast<int>(key.size()), bytes_of(data), data.size(),
            digest.data(), &size)) {
    throw std::runtime_error("OpenSSL cannot compute an HMAC");
  }
  return hex({digest.data(), size});
}

}  // namespace

std::string sha1_hex(std::string_view data) {
  // Looking the algorithm up and making a context take longer than hashing a signature.
  static const EVP_MD* const algorithm = EVP_MD_fetch(nullptr, "SHA1", nullptr);
  thread_local const std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> context(
      EVP_MD_CTX_new(), EVP_MD_CTX_free);
  Digest digest;
  unsigned size = 0;
  if (!context || !EVP_DigestInit_ex2(context.get(), algorithm, nullptr) ||
      !EVP_DigestUpdate(context.get(), data.data(), data.size()) ||
      !EVP_DigestFinal_ex(context.get(), digest.data(), &size)) {
    throw std::runtime_error("OpenSSL cannot compute SHA-1");
  }
  return hex({digest.data(), size});
}

std::string hmac_sha1_hex(std::string_view key, std::string_view data) {
  return hmac_hex(EVP_sha1(), key, data);
}

std::string hmac_sha256_hex(std::string_view key, std::string_view data) {
  return hmac_hex(EVP_sha256(), key, data);
}

std::string base64_encode(std::string_view bytes) {
  std::string text((bytes.size() + 2) / 3 * 4 + 1, '\0');
  text.resize(EVP_EncodeBlock(room_in(text), bytes_of(bytes), static_cast<int>(bytes.size())));
  return text;
}

std::optional<std::string> base64_decode(std::string_view text) {
  // OpenSSL reads `=` anywhere as zero bits, and counts the padding among the bytes.
  const auto digits = text.substr(0, text.find_last_not_of('=') + 1);
  const auto padding = text.size() - digits.size();
  if (text.size() % 4 != 0 || padding > 2 || digits.find('=') != std::string_view::npos) {
    return std::nullopt;
  }
  std::string bytes(text.size() / 4 * 3, '\0');
  if (text.empty()) return bytes;
  const int size = EVP_DecodeBlock(room_in(bytes), bytes_of(text), static_cast<int>(text.size()));
  if (!std::cmp_equal(size, bytes.size())) return std::nullopt;
  bytes.resize(bytes.size() - padding);
  return bytes;
}

std::string random_bytes(std::size_t count) {
  std::string bytes(count, '\0');
  if (RAND_bytes(room_in(bytes), static_cast<int>(count)) != 1) {
    throw std::runtime_error("OpenSSL has no source of randomness");
  }
  return bytes;
}

std::string random_hex(std::size_t count) {
  return boost::algorithm::hex_lower(random_bytes(count));
}

bool secrets_equal(std::string_view left, std::string_view right) {
  return left.size() == right.size() && CRYPTO_memcmp(left.data(), right.data(), left.size()) == 0;
}

}  // namespace bot24::net
