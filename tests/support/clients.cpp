#include "tests/support/clients.hpp"

#include <fmt/format.h>

#include "bot/net/client.hpp"
#include "tests/support/io_threads.hpp"

namespace bot24::test {

net::Response HttpClient::get(const std::string& target, const net::Headers& headers) const {
  return send("GET", target, "", headers);
}

net::Response HttpClient::post(const std::string& target, const std::string& body,
                               const net::Headers& headers) const {
  return send("POST", target, body, headers);
}

net::Response HttpClient::send(const std::string& method, const std::string& target,
                               const std::string& body, const net::Headers& headers) const {
  auto head = fmt::format("{} {} HTTP/1.1\r\nHost: {}\r\nContent-Length: {}\r\n", method, target,
                          address_, body.size());
  for (const auto& [name, value] : headers) head += fmt::format("{}: {}\r\n", name, value);
  Wire wire(address_);
  wire.write(head + "\r\n" + body);
  return wire.read_response(method == "HEAD");
}

SocketClient::SocketClient(const std::string& url, const net::Headers& headers,
                           net::SocketLimits limits)
    : io_(std::make_unique<IoThreads>()) {
  net::Client client;
  socket_ = io_->wait(client.open_socket({.url = url, .headers = headers}, limits));
}

SocketClient::~SocketClient() = default;

std::optional<std::string> SocketClient::receive() { return io_->wait(socket_->receive()); }

}  // namespace bot24::test
