#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace bot24::platforms::wechat {

/// The encryption of the compatible and safe modes. Called from any thread.
class Cipher {
 public:
  /// Empty unless `aes_key` is 43 characters of base64, as the console gives it.
  static std::optional<Cipher> make(std::string_view aes_key, std::string app_id);

  /// The text of an `Encrypt` element.
  std::string encrypt(std::string_view xml) const;
  /// Throws Refusal if it was made with another key or for another account.
  std::string decrypt(std::string_view encrypted) const;

 private:
  class Aes;

  Cipher(const std::string& key, std::string app_id);

  std::shared_ptr<Aes> encryption_;
  std::shared_ptr<Aes> decryption_;
  std::string app_id_;
};

}  // namespace bot24::platforms::wechat
