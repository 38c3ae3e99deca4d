#include "bot/net/client.hpp"

#include <fmt/format.h>

#include <boost/asio/steady_timer.hpp>
#include <boost/asio/strand.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>
#include <boost/json/serialize.hpp>
#include <sstream>

#include "bot/async/waiting.hpp"
#include "bot/net/dialer.hpp"
#include "bot/net/message_reader.hpp"

namespace bot24::net {

namespace asio = boost::asio;

/// One call, on a strand of its own. Its work runs apart from its caller, who is thus released on
/// time even from a name lookup, which nothing can cancel.
struct Attempt {
  Attempt(const asio::any_io_executor& executor, Call wanted, std::string proxy)
      : call(std::move(wanted)),
        strand(asio::make_strand(executor)),
        deadline(strand),
        dialer(Destination::of(call.url), std::move(proxy)) {}

  /// The first outcome counts. An empty cause is success.
  void end(std::string cause) {
    if (failure) return;
    if (!cause.empty()) dialer.hang_up();
    failure = std::move(cause);
    deadline.cancel();
  }

  const Call call;
  const std::chrono::steady_clock::time_point began = std::chrono::steady_clock::now();
  const asio::any_io_executor strand;
  asio::steady_timer deadline;
  Dialer dialer;
  std::optional<std::string> failure;
  bool was_sent = false;
  Response response;
  std::shared_ptr<WebSocket> socket;
};

namespace {

namespace http = boost::beast::http;

using ResponseParser = http::response_parser<http::string_body>;

constexpr std::size_t max_response_header_bytes = std::size_t{32} * 1024;
constexpr auto stopped_cause = "the client was stopped";

std::string describe(const std::exception_ptr& failure) {
  try {
    std::rethrow_exception(failure);
  } catch (const boost::system::system_error& error) {
    const bool closed =
        error.code() == asio::error::eof || error.code() == http::error::partial_message;
    return closed ? "the connection closed before a whole response came" : error.code().message();
  } catch (const std::exception& error) {
    return error.what();
  }
}

awaitable<void> supervise(std::shared_ptr<Attempt> attempt, awaitable<void> work) {
  if (!attempt->failure) {
    async::spawn(attempt->strand, std::move(work), [attempt](const std::exception_ptr& failure) {
      attempt->end(failure ? describe(failure) : "");
    });
  }
  using Seconds = std::chrono::duration<double>;
  const Call& call = attempt->call;
  error_code cancelled;
  if (!attempt->failure && call.time_to_send) {
    attempt->deadline.expires_at(attempt->began + *call.time_to_send);
    co_await attempt->deadline.async_wait(into(cancelled));
    if (!attempt->was_sent)
      attempt->end(fmt::format("no connection within {:g} s", Seconds(*call.time_to_send).count()));
  }
  if (!attempt->failure) {
    attempt->deadline.expires_at(attempt->began + call.timeout);
    co_await attempt->deadline.async_wait(into(cancelled));
    attempt->end(fmt::format("no answer within {:g} s", Seconds(call.timeout).count()));
  }
  if (attempt->failure->empty()) co_return;
  throw CallError(fmt::format("{}: {}", attempt->dialer.destination().authority, *attempt->failure),
                  attempt->was_sent);
}

Headers headers_of(const Attempt& attempt) {
  auto headers = attempt.call.headers;
  const auto& credentials = attempt.dialer.destination().credentials;
  if (!credentials.empty() && headers.get("Authorization").empty()) {
    headers.add("Authorization", credentials);
  }
  return headers;
}

/// Flat, since Beast's own way to write a message takes seconds to compile.
std::string request_of(const Attempt& attempt) {
  http::request<http::string_body> request;
  request.method_string(attempt.call.method);
  request.target(attempt.dialer.destination().target);
  request.set(http::field::host, attempt.dialer.destination().authority);
  request.set(http::field::user_agent, "bot24");
  for (const auto& field : headers_of(attempt)) request.set(field.first, field.second);
  request.body() = attempt.call.body;
  request.prepare_payload();
  std::ostringstream bytes;
  bytes << request.base() << request.body();
  return std::move(bytes).str();
}

/// False if a connection that was `reused` had been closed, and the request is to go again.
awaitable<bool> exchange(Attempt& attempt, Stream stream, bool reused) {
  const auto request = request_of(attempt);
  error_code error;
  co_await asio::async_write(stream, asio::buffer(request), into(error));
  attempt.was_sent = !error;

  MessageReader reader(stream, max_response_header_bytes);
  std::optional<ResponseParser> parser;
  // A 1xx response only announces the real one.
  while (!error && (!parser || parser->get().result_int() < 200)) {
    parser.emplace();
    parser->body_limit(attempt.call.max_response_bytes);
    parser->skip(attempt.call.method == "HEAD");
    error = co_await reader.read(*parser, MessageReader::Part::whole);
  }
  const bool may_repeat = attempt.call.repeatable || !attempt.was_sent;
  if (error && reused && may_repeat && !(parser && parser->got_some())) co_return false;
  if (error == http::error::body_limit) {
    throw std::runtime_error(
        fmt::format("the response is over {} bytes", attempt.call.max_response_bytes));
  }
  if (error) throw boost::system::system_error(error);

  if (parser->keep_alive() && !reader.has_unread()) {
    attempt.dialer.keep_alive(attempt.strand.context());
  }
  auto& message = parser->get();
  attempt.response.status = static_cast<int>(message.result_int());
  for (const auto& field : message)
    attempt.response.headers.add(field.name_string(), field.value());
  attempt.response.body = std::move(message.body());
  co_return true;
}

awaitable<void> fetch_response(Attempt& attempt) {
  if (const auto kept = attempt.dialer.reuse(attempt.strand.context())) {
    const bool answered = co_await exchange(attempt, *kept, true);
    if (answered) co_return;
  }
  const auto stream = co_await attempt.dialer.connect();
  co_await exchange(attempt, stream, false);
}

awaitable<void> shake_hands(Attempt& attempt, SocketLimits limits) {
  const auto stream = co_await attempt.dialer.connect();
  const auto& destination = attempt.dialer.destination();
  attempt.socket = co_await request_socket(stream, destination.authority, destination.target,
                                           headers_of(attempt), limits);
}

}  // namespace

Call json_post(std::string url, const boost::json::value& body) {
  return {.method = "POST",
          .url = std::move(url),
          .headers = {{"Content-Type", "application/json"}},
          .body = boost::json::serialize(body)};
}

awaitable<Response> Client::fetch(Call call) {
  const auto executor = co_await asio::this_coro::executor;
  const auto attempt = std::make_shared<Attempt>(executor, std::move(call), proxy_);
  co_await run(attempt, fetch_response(*attempt));
  co_return std::move(attempt->response);
}

awaitable<std::shared_ptr<WebSocket>> Client::open_socket(Call call, SocketLimits limits) {
  const auto executor = co_await asio::this_coro::executor;
  const auto attempt = std::make_shared<Attempt>(executor, std::move(call), proxy_);
  co_await run(attempt, shake_hands(*attempt, limits));
  co_return std::move(attempt->socket);
}

void Client::stop() {
  const std::lock_guard lock(mutex_);
  stopped_ = true;
  for (const auto& entry : std::exchange(running_, {})) {
    if (const auto attempt = entry.lock()) {
      asio::post(attempt->strand, [attempt] { attempt->end(stopped_cause); });
    }
  }
}

awaitable<void> Client::run(const std::shared_ptr<Attempt>& attempt, awaitable<void> work) {
  const std::lock_guard lock(mutex_);
  if (stopped_) attempt->end(stopped_cause);
  std::erase_if(running_, [](const auto& entry) { return entry.expired(); });
  running_.push_back(attempt);
  return async::run_on(attempt->strand, supervise(attempt, std::move(work)));
}

}  // namespace bot24::net
