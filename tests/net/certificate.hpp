#pragma once

#include <filesystem>
#include <string>

namespace bot24::test {

/// A new self-signed certificate and its key, in one temporary PEM file.
class Certificate {
 public:
  /// `names` is as `DNS:localhost,IP:127.0.0.1`.
  explicit Certificate(const std::string& names);
  Certificate(const Certificate&) = delete;
  Certificate& operator=(const Certificate&) = delete;
  ~Certificate();

  std::string file() const { return file_; }
  /// Makes it the one root of every io_context that has not used TLS yet.
  void trust() const;

 private:
  std::filesystem::path file_;
};

}  // namespace bot24::test
