#pragma once

#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/basic_parser.hpp>
#include <boost/beast/http/error.hpp>

#include "bot/net/stream.hpp"

namespace bot24::net {

/// Feeds Beast's parsers from a stream. Unlike `http::async_read`, it does not go back through the
/// scheduler for bytes that it already has. Internal to this folder.
class MessageReader {
 public:
  enum class Part { header, whole };

  /// `header_limit` also bounds a chunk's size line and the trailer.
  MessageReader(Stream stream, std::size_t header_limit)
      : stream_(std::move(stream)), header_limit_(header_limit) {}

  bool has_unread() const { return buffer_.size() > 0; }
  void discard() {
    buffer_.clear();
    buffer_.shrink_to_fit();
    next_read_bytes_ = first_read_bytes;
  }

  awaitable<error_code> read_more() {
    error_code error;
    const auto room = buffer_.prepare(next_read_bytes_);
    const std::size_t size = co_await stream_.read_some(room, error);
    buffer_.commit(size);
    if (size == room.size()) next_read_bytes_ = std::min(2 * next_read_bytes_, max_read_bytes);
    co_return error;
  }

  /// Gives `need_more` if the bytes that it has do not finish the part.
  template <bool IsRequest>
  error_code parse_unread(boost::beast::http::basic_parser<IsRequest>& parser, Part part) {
    if (!parser.got_some()) parser.header_limit(static_cast<std::uint32_t>(header_limit_));
    error_code error;
    while (!error && !(part == Part::header ? parser.is_header_done() : parser.is_done())) {
      if (!has_unread()) return Fault::need_more;
      buffer_.consume(parser.put(buffer_.data(), error));
    }
    if (error == Fault::need_more && buffer_.size() > header_limit_) return Fault::header_limit;
    return error;
  }

  template <bool IsRequest>
  awaitable<error_code> read(boost::beast::http::basic_parser<IsRequest>& parser, Part part) {
    for (;;) {
      error_code error = parse_unread(parser, part);
      if (error != Fault::need_more) co_return error;
      error = co_await read_more();
      if (error == boost::asio::error::eof && parser.got_some()) parser.put_eof(error);
      if (error) co_return error;
    }
  }

 private:
  using Fault = boost::beast::http::error;

  // Small, since most connections idle and most messages fit.
  static constexpr std::size_t first_read_bytes = 2048;
  static constexpr std::size_t max_read_bytes = std::size_t{32} * 1024;

  Stream stream_;
  std::size_t header_limit_;
  boost::beast::flat_buffer buffer_;
  std::size_t next_read_bytes_ = first_read_bytes;
};

}  // namespace bot24::net
