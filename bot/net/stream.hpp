#pragma once

#include <utility>  // Asio 1.81 uses std::exchange without including it.

#include <boost/asio/any_completion_handler.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/redirect_error.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <memory>
#include <string>

#include "bot/net/certificate.hpp"

namespace bot24::net {

using boost::asio::awaitable;
using boost::system::error_code;

/// The token of an operation that is to set `error`, and not throw.
inline auto into(error_code& error) {
  return boost::asio::redirect_error(boost::asio::use_awaitable, error);
}

/// A handle to a TCP connection, with or without TLS. It erases the types of completion handlers,
/// so that Beast is compiled for one stream and TLS for one handler. Internal to this folder.
class Stream {
 public:
  using executor_type = boost::asio::any_io_executor;
  using Socket = boost::asio::ip::tcp::socket;

  explicit Stream(Socket socket);

  Socket& socket();
  executor_type get_executor() { return socket().get_executor(); }

  /// Throws std::runtime_error unless the peer proves that it is `host`.
  awaitable<void> connect_tls(TlsContext context, std::string host);
  awaitable<void> accept_tls(TlsContext context);

  /// Fails whatever is under way.
  void close();
  /// Not while a write of several buffers is under way.
  void free_gathering_room();

  /// Without TLS these two erase no type, which spares each call several allocations.
  awaitable<std::size_t> read_some(boost::asio::mutable_buffer buffer, error_code& error);
  awaitable<std::size_t> write_all(boost::asio::const_buffer buffer);

  template <class Buffers, class Token>
  auto async_read_some(const Buffers& buffers, Token&& token) {
    const auto start = [this](Handler handler, boost::asio::mutable_buffer buffer) {
      start_read(buffer, std::move(handler));
    };
    return boost::asio::async_initiate<Token, Signature>(
        start, token, first_of<boost::asio::mutable_buffer>(buffers));
  }

  template <class Buffers, class Token>
  auto async_write_some(const Buffers& buffers, Token&& token) {
    const auto start = [this](Handler handler, boost::asio::const_buffer buffer) {
      start_write(buffer, std::move(handler));
    };
    return boost::asio::async_initiate<Token, Signature>(start, token, gather(buffers));
  }

 private:
  using Signature = void(error_code, std::size_t);
  using Handler = boost::asio::any_completion_handler<Signature>;
  struct State;

  template <class Buffer, class Buffers>
  static Buffer first_of(const Buffers& buffers) {
    const auto end = boost::asio::buffer_sequence_end(buffers);
    for (auto at = boost::asio::buffer_sequence_begin(buffers); at != end; ++at) {
      if (const Buffer buffer = *at; buffer.size() > 0) return buffer;
    }
    return {};
  }

  /// A header and its payload leave as one packet.
  template <class Buffers>
  boost::asio::const_buffer gather(const Buffers& buffers) {
    const auto first = first_of<boost::asio::const_buffer>(buffers);
    const auto size = boost::asio::buffer_size(buffers);
    if (first.size() == size) return first;
    const auto room = gathering_room(size);
    boost::asio::buffer_copy(room, buffers);
    return room;
  }

  boost::asio::mutable_buffer gathering_room(std::size_t wanted);
  void start_read(boost::asio::mutable_buffer buffer, Handler handler);
  void start_write(boost::asio::const_buffer buffer, Handler handler);

  std::shared_ptr<State> state_;
};

}  // namespace bot24::net
