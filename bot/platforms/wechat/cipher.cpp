#include "bot/platforms/wechat/cipher.hpp"

#include <openssl/evp.h>

#include <boost/endian/conversion.hpp>
#include <mutex>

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

unsigned char* bytes_of(std::string& text) { return reinterpret_cast<unsigned char*>(text.data()); }

/// Drawn many at a time, since a call for 16 bytes costs as much as one for thousands.
std::string new_salt() {
  constexpr std::size_t salts_per_draw = 256;
  thread_local std::string unused;
  if (unused.empty()) unused = net::random_bytes(salts_per_draw * salt_bytes);
  std::string salt = unused.substr(unused.size() - salt_bytes);
  unused.resize(unused.size() - salt_bytes);
  return salt;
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

/// AES-256-CBC in one direction. It keeps OpenSSL's context, which is slow to make.
class Cipher::Aes {
 public:
  enum class Direction { decrypt = 0, encrypt = 1 };

  Aes(std::string key, Direction direction) : key_(std::move(key)) {
    check(context_ && EVP_CipherInit_ex2(context_.get(), EVP_aes_256_cbc(), bytes_of(key_), nullptr,
                                         static_cast<int>(direction), nullptr) != 0);
    check(EVP_CIPHER_CTX_set_padding(context_.get(), 0) != 0);
  }

  /// In place, on whole blocks. The key's first half is also the IV.
  void run(std::string& blocks) {
    constexpr int same_direction = -1;
    const std::scoped_lock lock(mutex_);
    check(EVP_CipherInit_ex2(context_.get(), nullptr, nullptr, bytes_of(key_), same_direction,
                             nullptr) != 0);
    int written = 0;
    check(EVP_CipherUpdate(context_.get(), bytes_of(blocks), &written, bytes_of(blocks),
                           static_cast<int>(blocks.size())) != 0);
  }

 private:
  static void check(bool has_worked) {
    if (!has_worked) throw std::runtime_error("OpenSSL cannot run AES-256-CBC");
  }

  std::string key_;
  std::mutex mutex_;
  const std::unique_ptr<EVP_CIPHER_CTX, decltype(&EVP_CIPHER_CTX_free)> context_{
      EVP_CIPHER_CTX_new(), EVP_CIPHER_CTX_free};
};

Cipher::Cipher(const std::string& key, std::string app_id)
    : encryption_(std::make_shared<Aes>(key, Aes::Direction::encrypt)),
      decryption_(std::make_shared<Aes>(key, Aes::Direction::decrypt)),
      app_id_(std::move(app_id)) {}

std::optional<Cipher> Cipher::make(std::string_view aes_key, std::string app_id) {
  const auto key = net::base64_decode(std::string(aes_key) + '=');
  if (!key || key->size() != key_bytes) return std::nullopt;
  return Cipher(*key, std::move(app_id));
}

std::string Cipher::encrypt(std::string_view xml) const {
  auto blocks = new_salt();
  blocks.reserve(prefix_bytes + xml.size() + app_id_.size() + padding_block);
  blocks.resize(prefix_bytes);
  boost::endian::store_big_u32(bytes_of(blocks) + salt_bytes, xml.size());
  blocks.append(xml).append(app_id_);
  const auto padding = padding_block - blocks.size() % padding_block;
  blocks.append(padding, static_cast<char>(padding));
  encryption_->run(blocks);
  return net::base64_encode(blocks);
}

std::string Cipher::decrypt(std::string_view encrypted) const {
  auto plain = net::base64_decode(encrypted).value_or("");
  if (plain.empty() || plain.size() % aes_block != 0) {
    throw Refusal::malformed("Encrypt is not whole AES blocks in base64");
  }
  decryption_->run(plain);
  const bool framed = strip_padding(plain) && plain.size() >= prefix_bytes;
  const std::size_t length = framed ? boost::endian::load_big_u32(bytes_of(plain) + salt_bytes) : 0;
  if (!framed || length > plain.size() - prefix_bytes) {
    throw Refusal::forbidden(
        "the message does not decrypt: wechat.aes_key must be the console's EncodingAESKey",
        Remedy::copy_aes_key);
  }
  if (std::string_view(plain).substr(prefix_bytes + length) != app_id_) {
    throw Refusal::forbidden(
        "the message is for another account: wechat.app_id must be the console's AppID",
        Remedy::copy_app_id);
  }
  return plain.substr(prefix_bytes, length);
}

}  // namespace bot24::platforms::wechat
