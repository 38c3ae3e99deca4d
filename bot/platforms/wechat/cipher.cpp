#include "bot/platforms/wechat/cipher.hpp"

#include <openssl/evp.h>

#include <boost/endian/conversion.hpp>
#include <memory>

#include "bot/net/crypto.hpp"
#include "bot/platforms/wechat/refusal.hpp"

namespace bot24::platforms::wechat {
namespace {

constexpr std::size_t key_bytes = 32;
constexpr std::size_t aes_block = 16;
// WeChat pads to 32 bytes, so OpenSSL's own 16-byte padding stays off.
constexpr std::size_t padding_block = 32;
// The plain text is random bytes, the XML's length, the XML and the app id.
constexpr std::size_t salt_bytes = 16;
constexpr std::size_t prefix_bytes = salt_bytes + sizeof(std::uint32_t);

enum class Direction { decrypt = 0, encrypt = 1 };

unsigned char* bytes_of(std::string& text) { return reinterpret_cast<unsigned char*>(text.data()); }

/// In place, on whole blocks. The key's first half is also the IV.
void run_aes(Direction direction, const std::string& key, std::string& blocks) {
  static const EVP_CIPHER* const aes = EVP_CIPHER_fetch(nullptr, "AES-256-CBC", nullptr);
  const std::unique_ptr<EVP_CIPHER_CTX, decltype(&EVP_CIPHER_CTX_free)> context(
      EVP_CIPHER_CTX_new(), EVP_CIPHER_CTX_free);
  const auto* secret = reinterpret_cast<const unsigned char*>(key.data());
  int written = 0;
  if (!context ||
      !EVP_CipherInit_ex2(context.get(), aes, secret, secret, static_cast<int>(direction),
                          nullptr) ||
      !EVP_CIPHER_CTX_set_padding(context.get(), 0) ||
      !EVP_CipherUpdate(context.get(), bytes_of(blocks), &written, bytes_of(blocks),
                        static_cast<int>(blocks.size()))) {
    throw std::runtime_error("OpenSSL cannot run AES-256-CBC");
  }
}

bool strip_padding(std::string& plain) {
  const std::size_t padding = static_cast<unsigned char>(plain.back());
  if (padding == 0 || padding > padding_block || padding > plain.size()) return false;
  const auto end = plain.size() - padding;
  if (plain.find_first_not_of(plain.back(), end) != std::string::npos) return false;
  plain.resize(end);
  return true;
}

}  // namespace

std::optional<Cipher> Cipher::make(std::string_view aes_key, std::string app_id) {
  auto key = net::base64_decode(std::string(aes_key) + '=');
  if (!key || key->size() != key_bytes) return std::nullopt;
  return Cipher(std::move(*key), std::move(app_id));
}

std::string Cipher::encrypt(std::string_view xml) const {
  auto blocks = net::random_bytes(prefix_bytes);
  boost::endian::store_big_u32(bytes_of(blocks) + salt_bytes, xml.size());
  blocks.append(xml).append(app_id_);
  const auto padding = padding_block - blocks.size() % padding_block;
  blocks.append(padding, static_cast<char>(padding));
  run_aes(Direction::encrypt, key_, blocks);
  return net::base64_encode(blocks);
}

std::string Cipher::decrypt(std::string_view encrypted) const {
  auto plain = net::base64_decode(encrypted).value_or("");
  if (plain.empty() || plain.size() % aes_block != 0) {
    throw Refusal::malformed("Encrypt is not whole AES blocks in base64");
  }
  run_aes(Direction::decrypt, key_, plain);
  const bool framed = strip_padding(plain) && plain.size() >= prefix_bytes;
  const std::size_t length = framed ? boost::endian::load_big_u32(bytes_of(plain) + salt_bytes) : 0;
  if (!framed || length > plain.size() - prefix_bytes) {
    throw Refusal::forbidden(
        "the message does not decrypt: wechat.aes_key must be the console's EncodingAESKey");
  }
  if (std::string_view(plain).substr(prefix_bytes + length) != app_id_) {
    throw Refusal::forbidden(
        "the message is for another account: wechat.app_id must be the console's AppID");
  }
  return plain.substr(prefix_bytes, length);
}

}  // namespace bot24::platforms::wechat
