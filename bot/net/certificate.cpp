#include "bot/net/certificate.hpp"

#include <fmt/format.h>
#include <openssl/err.h>
#include <openssl/pem.h>
#include <unistd.h>

#include <memory>
#include <system_error>

#include "bot/net/stream.hpp"

namespace bot24::net {
namespace {

// OpenSSL's own would ask at the terminal, and wait.
int no_passphrase(char*, int, int, void*) { return -1; }

template <class T>
auto read_pem(const std::string& file, T* (*read)(BIO*, T**, pem_password_cb*, void*),
              void (*release)(T*)) {
  const std::unique_ptr<BIO, decltype(&BIO_free)> input(BIO_new_file(file.c_str(), "r"), BIO_free);
  return std::unique_ptr<T, void (*)(T*)>(
      input ? read(input.get(), nullptr, no_passphrase, nullptr) : nullptr, release);
}

std::optional<std::string> find_pair_fault(const std::string& certificate_file,
                                           const std::string& key_file) {
  for (const auto* file : {&certificate_file, &key_file}) {
    if (::access(file->c_str(), R_OK) == 0) continue;
    return fmt::format("cannot read {}: {}", *file, std::generic_category().message(errno));
  }
  const auto certificate = read_pem(certificate_file, PEM_read_bio_X509, X509_free);
  if (!certificate) return fmt::format("{} holds no PEM certificate", certificate_file);
  const auto key = read_pem(key_file, PEM_read_bio_PrivateKey, EVP_PKEY_free);
  if (!key) return fmt::format("{} holds no PEM key, or one that needs a passphrase", key_file);
  if (X509_check_private_key(certificate.get(), key.get()) != 1) {
    return fmt::format("the key in {} is not that of the certificate in {}", key_file,
                       certificate_file);
  }
  try {
    make_server_context(certificate_file, key_file);
  } catch (const std::runtime_error& failure) {
    return failure.what();
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> find_certificate_fault(const std::string& certificate_file,
                                                  const std::string& key_file) {
  auto fault = find_pair_fault(certificate_file, key_file);
  // Errors left in this thread's queue would be blamed on its next use of OpenSSL.
  ERR_clear_error();
  return fault;
}

bool has_expired(const std::string& certificate_file) {
  const auto certificate = read_pem(certificate_file, PEM_read_bio_X509, X509_free);
  ERR_clear_error();
  return certificate && X509_cmp_current_time(X509_get0_notAfter(certificate.get())) < 0;
}

}  // namespace bot24::net
