#pragma once

#include <memory>
#include <string>

namespace boost::asio::ssl {
class context;
}

namespace bot24::net {

using TlsContext = std::shared_ptr<boost::asio::ssl::context>;

/// Trusts the system's roots, or those that SSL_CERT_FILE and SSL_CERT_DIR name.
TlsContext make_client_context();
/// Throws std::runtime_error, naming the file that it cannot use.
TlsContext make_server_context(const std::string& certificate_file, const std::string& key_file);

/// False too for a file that holds no certificate.
bool has_expired(const std::string& certificate_file);

}  // namespace bot24::net
