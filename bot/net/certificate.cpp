#include "bot/net/certificate.hpp"

#include <fmt/format.h>
#include <openssl/err.h>
#include <openssl/pem.h>
#include <unistd.h>

#include <boost/asio/ssl/context.hpp>
#include <system_error>

namespace bot24::net {
namespace {

namespace ssl = boost::asio::ssl;

// OpenSSL's own would ask at the terminal, and wait.
int no_passphrase(char*, int, int, void*) { return -1; }

template <class T>
auto read_pem(const std::string& file, T* (*read)(BIO*, T**, pem_password_cb*, void*),
              void (*release)(T*)) {
  const std::unique_ptr<BIO, decltype(&BIO_free)> input(BIO_new_file(file.c_str(), "r"), BIO_free);
  return std::unique_ptr<T, void (*)(T*)>(
      input ? read(input.get(), nullptr, no_passphrase, nullptr) : nullptr, release);
}

TlsContext make_context(ssl::context::method method) {
  auto context = std::make_shared<ssl::context>(method);
  SSL_CTX_set_min_proto_version(context->native_handle(), TLS1_2_VERSION);
  return context;
}

[[noreturn]] void refuse(const std::string& fault) {
  // Errors left in this thread's queue would be blamed on its next use of OpenSSL.
  ERR_clear_error();
  throw std::runtime_error(fault);
}

void check_pair(const std::string& certificate_file, const std::string& key_file) {
  for (const auto* file : {&certificate_file, &key_file}) {
    if (::access(file->c_str(), R_OK) == 0) continue;
    refuse(fmt::format("cannot read {}: {}", *file, std::generic_category().message(errno)));
  }
  const auto certificate = read_pem(certificate_file, PEM_read_bio_X509, X509_free);
  if (!certificate) refuse(certificate_file + " holds no PEM certificate");
  const auto key = read_pem(key_file, PEM_read_bio_PrivateKey, EVP_PKEY_free);
  if (!key) refuse(key_file + " holds no PEM key, or one that needs a passphrase");
  if (X509_check_private_key(certificate.get(), key.get()) != 1) {
    refuse(fmt::format("the key in {} is not that of the certificate in {}", key_file,
                       certificate_file));
  }
}

}  // namespace

TlsContext make_client_context() {
  auto context = make_context(ssl::context::tls_client);
  context->set_default_verify_paths();
  context->set_verify_mode(ssl::verify_peer);
  return context;
}

TlsContext make_server_context(const std::string& certificate_file, const std::string& key_file) {
  check_pair(certificate_file, key_file);
  auto context = make_context(ssl::context::tls_server);
  boost::system::error_code error;
  if (context->use_certificate_chain_file(certificate_file, error)) {
    refuse("cannot read a PEM certificate in " + certificate_file);
  }
  if (context->use_private_key_file(key_file, ssl::context::pem, error)) {
    refuse("cannot read the certificate's PEM key in " + key_file);
  }
  ERR_clear_error();
  return context;
}

bool has_expired(const std::string& certificate_file) {
  const auto certificate = read_pem(certificate_file, PEM_read_bio_X509, X509_free);
  ERR_clear_error();
  return certificate && X509_cmp_current_time(X509_get0_notAfter(certificate.get())) < 0;
}

}  // namespace bot24::net
