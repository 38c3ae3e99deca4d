#include "tests/net/certificate.hpp"

#include <openssl/pem.h>
#include <openssl/x509v3.h>

#include <cstdlib>
#include <memory>

#include "bot/net/crypto.hpp"

namespace bot24::test {
namespace {

constexpr long hour_seconds = 3600;

template <class T, class Result>
auto owned(T* pointer, Result (*release)(T*)) {
  if (!pointer) throw std::runtime_error("OpenSSL cannot make a certificate");
  return std::unique_ptr<T, Result (*)(T*)>(pointer, release);
}

}  // namespace

Certificate::Certificate(const std::string& names) {
  const auto name = "bot24-" + net::random_hex(8);
  file_ = std::filesystem::temp_directory_path() / (name + ".pem");

  const auto key = owned(EVP_PKEY_Q_keygen(nullptr, nullptr, "EC", "P-256"), EVP_PKEY_free);
  const auto certificate = owned(X509_new(), X509_free);
  X509_set_version(certificate.get(), X509_VERSION_3);
  X509_gmtime_adj(X509_getm_notBefore(certificate.get()), -hour_seconds);
  X509_gmtime_adj(X509_getm_notAfter(certificate.get()), hour_seconds);
  X509_set_pubkey(certificate.get(), key.get());
  auto* subject = X509_get_subject_name(certificate.get());
  X509_NAME_add_entry_by_txt(subject, "O", MBSTRING_ASC,
                             reinterpret_cast<const unsigned char*>(name.c_str()), -1, -1, 0);
  X509_set_issuer_name(certificate.get(), subject);
  const auto extension =
      owned(X509V3_EXT_conf_nid(nullptr, nullptr, NID_subject_alt_name, names.c_str()),
            X509_EXTENSION_free);
  X509_add_ext(certificate.get(), extension.get(), -1);
  X509_sign(certificate.get(), key.get(), EVP_sha256());

  const auto output = owned(BIO_new_file(file_.c_str(), "w"), BIO_free);
  PEM_write_bio_X509(output.get(), certificate.get());
  PEM_write_bio_PrivateKey(output.get(), key.get(), nullptr, nullptr, 0, nullptr, nullptr);
}

Certificate::~Certificate() { std::filesystem::remove(file_); }

void Certificate::trust() const {
  ::setenv("SSL_CERT_FILE", file_.c_str(), 1);  // NOLINT(concurrency-mt-unsafe)
}

}  // namespace bot24::test
