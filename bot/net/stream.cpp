#include "bot/net/stream.hpp"

#include <fmt/format.h>

#include <boost/asio/consign.hpp>
#include <boost/asio/ssl.hpp>
#include <boost/asio/write.hpp>
#include <vector>

namespace bot24::net {
namespace {

namespace asio = boost::asio;
namespace ssl = asio::ssl;

// The most that one TLS record holds.
constexpr std::size_t max_gathered_bytes = std::size_t{16} * 1024;

void expect_host(SSL* session, const std::string& host) {
  error_code not_an_address;
  asio::ip::make_address(host, not_an_address);
  const bool set =
      not_an_address
          ? SSL_set1_host(session, host.c_str()) && SSL_set_tlsext_host_name(session, host.c_str())
          : X509_VERIFY_PARAM_set1_ip_asc(SSL_get0_param(session), host.c_str());
  if (!set) throw std::runtime_error("TLS cannot use this host name");
}

}  // namespace

struct Stream::State {
  Socket socket;
  std::unique_ptr<ssl::stream<Socket&>> tls;
  std::vector<char> gathered;
};

Stream::Stream(Socket socket) : state_(std::make_shared<State>(State{std::move(socket)})) {}

Stream::Socket& Stream::socket() { return state_->socket; }

awaitable<void> Stream::connect_tls(TlsContext context, std::string host) {
  state_->tls = std::make_unique<ssl::stream<Socket&>>(state_->socket, *context);
  expect_host(state_->tls->native_handle(), host);
  error_code error;
  co_await state_->tls->async_handshake(ssl::stream_base::client, into(error));
  if (!error) co_return;
  const auto verdict = SSL_get_verify_result(state_->tls->native_handle());
  if (verdict == X509_V_OK) throw std::runtime_error("TLS failed: " + error.message());
  throw std::runtime_error(
      fmt::format("its certificate is not trusted: {}", X509_verify_cert_error_string(verdict)));
}

awaitable<void> Stream::accept_tls(TlsContext context) {
  state_->tls = std::make_unique<ssl::stream<Socket&>>(state_->socket, *context);
  co_await state_->tls->async_handshake(ssl::stream_base::server, asio::use_awaitable);
}

void Stream::close() {
  error_code already_closed;
  state_->socket.close(already_closed);
}

awaitable<std::size_t> Stream::read_some(asio::mutable_buffer buffer, error_code& error) {
  auto token = into(error);
  return state_->tls ? async_read_some(buffer, token) : socket().async_read_some(buffer, token);
}

awaitable<std::size_t> Stream::write_all(asio::const_buffer buffer) {
  return state_->tls ? asio::async_write(*this, buffer, asio::use_awaitable)
                     : asio::async_write(socket(), buffer, asio::use_awaitable);
}

void Stream::free_gathering_room() { state_->gathered = std::vector<char>(); }

asio::mutable_buffer Stream::gathering_room(std::size_t wanted) {
  state_->gathered.resize(std::min(wanted, max_gathered_bytes));
  return asio::buffer(state_->gathered);
}

// A TLS operation touches its stream even when cancelled, and Beast's idle ping may outlast the
// last handle. So each holds on to the state.
void Stream::start_read(asio::mutable_buffer buffer, Handler handler) {
  if (state_->tls) {
    state_->tls->async_read_some(buffer, asio::consign(std::move(handler), state_));
  } else {
    state_->socket.async_read_some(buffer, std::move(handler));
  }
}

void Stream::start_write(asio::const_buffer buffer, Handler handler) {
  if (state_->tls) {
    state_->tls->async_write_some(buffer, asio::consign(std::move(handler), state_));
  } else {
    state_->socket.async_write_some(buffer, std::move(handler));
  }
}

}  // namespace bot24::net
