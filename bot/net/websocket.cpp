#include "bot/net/websocket.hpp"

#include <fmt/format.h>

#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/beast/core/buffers_to_string.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/websocket/stream.hpp>
#include <list>
#include <mutex>

#include "bot/async/waiting.hpp"
#include "bot/net/http.hpp"
#include "bot/net/stream.hpp"

namespace bot24::net {

// Beast finds these two by their names.
void beast_close_socket(Stream& stream) { stream.close(); }

template <class Done>
void async_teardown(boost::beast::role_type, Stream& stream, Done&& done) {
  // The server's role ends its own side first, so it never waits for a peer that is waiting too.
  boost::beast::websocket::async_teardown(boost::beast::role_type::server, stream.socket(),
                                          std::forward<Done>(done));
}

namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
namespace websocket = beast::websocket;

constexpr auto accept_timeout = std::chrono::seconds(10);
// For the queue to drain and the peer to agree.
constexpr auto close_timeout = std::chrono::seconds(2);
// An idle socket holds this much for its next message, where Beast would choose 1,536.
constexpr std::size_t first_read_bytes = 128;

class BeastSocket final : public WebSocket, public std::enable_shared_from_this<BeastSocket> {
 public:
  BeastSocket(asio::any_io_executor strand, Stream stream, const SocketLimits& limits)
      : strand_(std::move(strand)),
        frames_(std::move(stream)),
        close_timer_(strand_),
        limits_(limits) {
    frames_.read_message_max(limits.max_message_bytes);
    frames_.auto_fragment(false);
    frames_.text(true);
  }

  awaitable<void> accept(Headers headers) {
    beast::http::request<beast::http::empty_body> request(beast::http::verb::get, "/", 11);
    for (const auto& field : headers) request.insert(field.first, field.second);
    set_timeouts(accept_timeout);
    frames_.set_option(websocket::stream_base::decorator(
        [](websocket::response_type& response) { response.set("Server", "bot24"); }));
    co_await frames_.async_accept(request, asio::use_awaitable);
  }

  awaitable<void> request(std::string host, std::string target, Headers headers) {
    // The caller has a deadline of its own.
    set_timeouts(websocket::stream_base::none());
    frames_.set_option(
        websocket::stream_base::decorator([headers](websocket::request_type& request) {
          request.set("User-Agent", "bot24");
          // Beast 1.81 writes it in lower case, and WeCom's gateway is strict about case.
          request.set("Connection", "Upgrade");
          for (const auto& field : headers) request.set(field.first, field.second);
        }));
    websocket::response_type response;
    error_code error;
    co_await frames_.async_handshake(response, host, target, into(error));
    if (error == websocket::error::upgrade_declined) {
      throw std::runtime_error(
          fmt::format("it refused the WebSocket with status {}", response.result_int()));
    }
    if (error) throw boost::system::system_error(error);
  }

  awaitable<std::optional<std::string>> receive() override {
    return read_on_strand(shared_from_this());
  }

  bool send(std::string text) override {
    const std::lock_guard lock(mutex_);
    if (!open_) return false;
    if (queued_bytes_ > 0 && queued_bytes_ + text.size() > limits_.max_queued_bytes) {
      open_ = false;
      asio::post(strand_, [self = shared_from_this()] { self->drop(); });
      return false;
    }
    queued_bytes_ += text.size();
    queue_.push_back(std::move(text));
    wake_writer();
    return true;
  }

  void close(CloseCode code, std::string_view reason) override {
    const std::lock_guard lock(mutex_);
    if (!std::exchange(open_, false)) return;
    farewell_ = std::make_unique<websocket::close_reason>(static_cast<websocket::close_code>(code),
                                                          std::string(reason));
    asio::post(strand_, [self = shared_from_this()] { self->drop_later(); });
    wake_writer();
  }

  std::optional<int> peer_close_code() const override {
    const std::lock_guard lock(mutex_);
    return peer_close_code_;
  }

 private:
  using Self = std::shared_ptr<BeastSocket>;

  void set_timeouts(websocket::stream_base::duration handshake) {
    frames_.set_option(websocket::stream_base::timeout{handshake, limits_.idle_timeout, true});
  }

  static awaitable<std::optional<std::string>> read_on_strand(Self self) {
    const auto executor = co_await asio::this_coro::executor;
    auto reading = read(self);
    if (executor != self->strand_) {
      reading = async::run_on(self->strand_, std::move(reading));
    }
    co_return co_await std::move(reading);
  }

  static awaitable<std::optional<std::string>> read(Self self) {
    if (self->dropped_) co_return std::nullopt;
    beast::flat_buffer message;
    error_code error;
    co_await self->frames_.async_read_some(message, first_read_bytes, into(error));
    if (!error && !self->frames_.is_message_done()) {
      co_await self->frames_.async_read(message, into(error));
    }
    if (!error) co_return beast::buffers_to_string(message.data());
    self->drop();
    co_return std::nullopt;
  }

  /// Call it under the lock.
  void wake_writer() {
    if (std::exchange(writing_, true)) return;
    asio::post(strand_,
               [self = shared_from_this()] { async::spawn(self->strand_, write_queue(self)); });
  }

  static awaitable<void> write_queue(Self self) {
    error_code error;
    bool is_to_close = false;
    while (const auto text = self->take_next(is_to_close)) {
      co_await self->frames_.async_write(asio::buffer(*text), into(error));
      if (error) co_return self->drop();
    }
    // Only messages are gathered: a ping or a pong is one buffer.
    self->frames_.next_layer().free_gathering_room();
    if (!is_to_close || self->dropped_) co_return;
    co_await self->frames_.async_close(*self->farewell_, into(error));
    self->drop();
  }

  /// When nothing is left, the writer retires and learns whether it is to close.
  std::optional<std::string> take_next(bool& is_to_close) {
    const std::lock_guard lock(mutex_);
    if (queue_.empty()) {
      writing_ = false;
      is_to_close = farewell_ != nullptr;
      return std::nullopt;
    }
    auto text = std::move(queue_.front());
    queue_.pop_front();
    queued_bytes_ -= text.size();
    return text;
  }

  void drop_later() {
    if (dropped_) return;
    close_timer_.expires_after(close_timeout);
    close_timer_.async_wait([weak = weak_from_this()](error_code) {
      if (const auto self = weak.lock()) self->drop();
    });
  }

  void drop() {
    if (std::exchange(dropped_, true)) return;
    close_timer_.cancel();
    frames_.next_layer().close();
    // Beast's own timer would keep the io_context running.
    const auto none = websocket::stream_base::none();
    frames_.set_option(websocket::stream_base::timeout{none, none, false});
    const std::lock_guard lock(mutex_);
    open_ = false;
    queue_.clear();
    if (const auto& reason = frames_.reason()) peer_close_code_ = reason.code;
  }

  // Used on the strand.
  asio::any_io_executor strand_;
  websocket::stream<Stream, false> frames_;
  asio::steady_timer close_timer_;
  bool dropped_ = false;

  const SocketLimits limits_;

  mutable std::mutex mutex_;
  std::list<std::string> queue_;
  std::size_t queued_bytes_ = 0;
  bool open_ = true;
  bool writing_ = false;
  /// Set once, by `close`.
  std::unique_ptr<const websocket::close_reason> farewell_;
  std::optional<int> peer_close_code_;
};

}  // namespace

awaitable<std::shared_ptr<WebSocket>> accept_socket(Stream stream, Headers request_headers,
                                                    SocketLimits limits) {
  const auto strand = co_await asio::this_coro::executor;
  auto socket = std::make_shared<BeastSocket>(strand, std::move(stream), limits);
  co_await socket->accept(std::move(request_headers));
  co_return socket;
}

awaitable<std::shared_ptr<WebSocket>> request_socket(Stream stream, std::string host,
                                                     std::string target, Headers headers,
                                                     SocketLimits limits) {
  const auto strand = co_await asio::this_coro::executor;
  auto socket = std::make_shared<BeastSocket>(strand, std::move(stream), limits);
  co_await socket->request(std::move(host), std::move(target), std::move(headers));
  co_return socket;
}

}  // namespace bot24::net
