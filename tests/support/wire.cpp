#include "tests/support/wire.hpp"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/string_body.hpp>
#include <system_error>

namespace bot24::test {
namespace {

namespace http = boost::beast::http;

int checked(int result, const char* what) {
  if (result < 0) throw std::system_error(errno, std::generic_category(), what);
  return result;
}

int new_socket() { return checked(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0), "socket"); }

sockaddr_in loopback(int port) {
  return {.sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
}

sockaddr* generic(sockaddr_in& address) { return reinterpret_cast<sockaddr*>(&address); }

template <class Message>
net::Headers headers_of(const Message& message) {
  net::Headers headers;
  for (const auto& field : message) headers.add(field.name_string(), field.value());
  return headers;
}

}  // namespace

Wire::Wire(const std::string& address) : Wire(new_socket()) {
  auto peer = loopback(std::stoi(address.substr(address.rfind(':') + 1)));
  checked(::connect(descriptor_, generic(peer), sizeof peer), "connect");
}

Wire::Wire(int descriptor) : descriptor_(descriptor) {
  const timeval timeout{.tv_sec = patience.count()};
  const int on = 1;
  ::setsockopt(descriptor_, SOL_SOCKET, SO_RCVTIMEO, &timeout, sizeof timeout);
  ::setsockopt(descriptor_, SOL_SOCKET, SO_SNDTIMEO, &timeout, sizeof timeout);
  ::setsockopt(descriptor_, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
}

Wire::~Wire() { ::close(descriptor_); }

bool Wire::write(std::string_view bytes) {
  while (!bytes.empty()) {
    const auto size = ::send(descriptor_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (size < 0 && errno == EINTR) continue;
    if (size < 0 && errno == EAGAIN) throw std::runtime_error("the peer does not read");
    if (size < 0) return false;
    bytes.remove_prefix(size);
  }
  return true;
}

std::string Wire::read_some() {
  if (!unread_.empty()) return std::exchange(unread_, {});
  std::array<char, 16384> buffer;
  for (;;) {
    const auto size = ::recv(descriptor_, buffer.data(), buffer.size(), 0);
    if (size >= 0) return {buffer.data(), static_cast<std::size_t>(size)};
    if (errno == EAGAIN) throw std::runtime_error("the peer says nothing");
    if (errno != EINTR) return {};
  }
}

std::string Wire::read_to_end() {
  std::string all;
  for (auto part = read_some(); !part.empty(); part = read_some()) all += part;
  return all;
}

template <class Parser>
bool Wire::parse(Parser& parser) {
  parser.body_limit(std::numeric_limits<std::uint64_t>::max());
  std::string bytes;
  for (boost::system::error_code error = http::error::need_more; !parser.is_done();) {
    if (error == http::error::need_more || bytes.empty()) {
      const auto more = read_some();
      if (more.empty()) return false;
      bytes += more;
    }
    bytes.erase(0, parser.put(boost::asio::buffer(bytes), error));
    if (error && error != http::error::need_more) throw boost::system::system_error(error);
  }
  unread_ = bytes;
  return true;
}

net::Response Wire::read_response(bool head_only) {
  http::response_parser<http::string_body> parser;
  parser.skip(head_only);
  if (!parse(parser)) throw std::runtime_error("the connection ended without a response");
  const auto& message = parser.get();
  return {static_cast<int>(message.result_int()), headers_of(message), message.body()};
}

std::optional<net::Request> Wire::read_request() {
  http::request_parser<http::string_body> parser;
  if (!parse(parser)) return std::nullopt;
  const auto& message = parser.get();
  net::Request request{
      .method = message.method_string(), .headers = headers_of(message), .body = message.body()};
  if (request.method == "CONNECT" || !request.set_target(message.target())) {
    request.path = message.target();
  }
  return request;
}

void Wire::hang_up() { ::shutdown(descriptor_, SHUT_RDWR); }

WireServer::WireServer(std::function<void(Wire&)> serve)
    : serve_(std::move(serve)), listener_(new_socket()) {
  auto local = loopback(0);
  socklen_t size = sizeof local;
  checked(::bind(listener_, generic(local), size), "bind");
  checked(::listen(listener_, SOMAXCONN), "listen");
  checked(::getsockname(listener_, generic(local), &size), "getsockname");
  address_ = "127.0.0.1:" + std::to_string(ntohs(local.sin_port));
  acceptor_ = std::thread([this] { accept_all(); });
}

WireServer::~WireServer() {
  ::shutdown(listener_, SHUT_RDWR);
  acceptor_.join();
  ::close(listener_);
  for (auto& wire : wires_) wire.hang_up();
  for (auto& server : servers_) server.join();
}

void WireServer::accept_all() {
  for (;;) {
    const int descriptor = ::accept4(listener_, nullptr, nullptr, SOCK_CLOEXEC);
    if (descriptor < 0) return;
    ++connections_;
    servers_.emplace_back([this, &wire = wires_.emplace_back(descriptor)] {
      try {
        serve_(wire);
      } catch (const std::runtime_error&) {  // NOLINT(bugprone-empty-catch)
        // The client fell silent or spoke no HTTP, and will see the connection close.
      }
      wire.hang_up();
    });
  }
}

}  // namespace bot24::test
