#include "bot/platforms/kit/adapter.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/asio/strand.hpp>

#include "bot/async/backoff.hpp"
#include "bot/net/crypto.hpp"

namespace bot24::platforms::kit {
namespace {

using service::Delivery;
using Result = Delivery::Result;

constexpr std::int64_t max_interval_ms = 60'000;
constexpr int max_refusals = 6;
// A lease lapses by the clock, so nothing announces its loss.
constexpr std::chrono::milliseconds lease_check_interval{200};
constexpr std::size_t push_id_bytes = 8;

/// A round's hand, or else the daily puzzle's.
std::optional<game::Puzzle> hand_to_draw(const chat::Replies& replies) {
  std::optional<game::Puzzle> dealt;
  for (const auto& reply : replies) {
    if (reply.shows_cards && (!dealt || reply.kind == chat::Kind::round_started))
      dealt = reply.puzzle;
  }
  return dealt;
}

constexpr auto picture_fault = "a picture failed, so its text goes alone: ";

bool is_refusal(Result result) {
  return result == Result::hold || result == Result::refused || result == Result::gone;
}

}  // namespace

void Adapter::start(const Host& host) {
  bot_ = &host.bot;
  strand_ = boost::asio::make_strand(host.executor);
  inbox_.emplace(host.executor, [this](const std::string& fault) { note(fault); });
  if (capabilities_.sends) bot().add_sender(name_, *this);
  if (capabilities_.strict) bot().make_strict(name_);
  if (capabilities_.finds_links) bot().unlink_names(name_);
  open(host);
}

void Adapter::stop() {
  stopping_ = true;
  inbox().finish();
  client_.stop();
}

awaitable<Delivery> Adapter::send(service::Push push) {
  const int attempts = push.attempts;
  Outgoing outgoing{std::move(push)};
  const auto hand = hand_to_draw(outgoing.push.replies);
  // The picture may be what made an earlier attempt fail.
  if (hand && attempts == 0 && takes_picture(outgoing.push)) {
    outgoing.png = co_await bot().picture(*hand);
  }
  std::optional<std::string> png_apart;
  if (capabilities_.sends_pictures_apart) png_apart.swap(outgoing.png);
  auto delivery = co_await deliver(outgoing);
  if (png_apart && delivery.result == Result::sent) {
    const auto picture = co_await deliver_picture(outgoing.push, *png_apart);
    if (picture.result != Result::sent) note(picture_fault + picture.cause);
  }
  if (outgoing.png && is_refusal(delivery.result)) {
    note(picture_fault + delivery.cause);
    outgoing.png.reset();
    delivery = co_await deliver(outgoing);
  }
  if (delivery.result != Result::hold || !capabilities_.vague_refusals) co_return delivery;
  if (attempts + 1 < max_refusals) co_return Delivery{Result::retry, delivery.cause};
  delivery.cause +=
      fmt::format("; after {} tries it waits for the chat's next reply", max_refusals);
  co_return delivery;
}

void Adapter::note(const std::string& fault, service::Remedy remedy) {
  faults_.note(name_ + ": " + fault);
  if (bot_ != nullptr) bot_->note_fault(name_, fault, remedy);
}

net::Response Adapter::refuse(int status, std::string_view cause) {
  note(fmt::format("refused a request with {}: {}", status, cause), service::Remedy::check_secret);
  return net::error_response(status, cause);
}

void Adapter::keep_trying(Session session) { async::spawn(strand_, repeat(std::move(session))); }

void Adapter::keep_connected(Session session) {
  keep_trying([this, session = std::move(session)] { return run_with_lease(session); });
}

awaitable<void> Adapter::repeat(Session session) {
  int failures = 0;
  while (!stopping_) {
    Disconnect end;
    try {
      end = co_await session();
    } catch (const std::exception& error) {
      end.fault = error.what();
    }
    if (!end.fault.empty() && !stopping_) note(end.fault, service::Remedy::check_connection);
    if (end.is_last) break;
    if (end.worked) failures = 0;
    const game::Duration pause = std::max(async::backoff(failures++), end.retry_after);
    co_await async::sleep_for(pause);
  }
}

awaitable<Disconnect> Adapter::run_with_lease(Session session) {
  while (!may_stay_connected()) {
    if (stopping_) co_return Disconnect{};
    waited_for_lease_ = true;
    co_await async::sleep_for(lease_check_interval);
  }
  auto end = co_await session();
  // Being cut off with the lease is no fault of the platform's.
  if (!may_stay_connected()) end.fault.clear();
  co_return end;
}

bool Adapter::may_stay_connected() const { return !stopping_ && bot().peers().holds(name_); }

void Adapter::close_with_lease(const std::shared_ptr<net::WebSocket>& socket) {
  // The lease may have gone while the socket opened, and then nothing must be sent on it.
  if (!may_stay_connected()) return socket->close();
  async::spawn(strand_, watch_lease(socket));
}

awaitable<void> Adapter::watch_lease(std::weak_ptr<net::WebSocket> socket) const {
  while (!socket.expired() && may_stay_connected()) co_await async::sleep_for(lease_check_interval);
  if (const auto open = socket.lock()) open->close();
}

awaitable<chat::Replies> Adapter::receive(chat::Message message) {
  chat::Replies replies;
  auto chat = message.chat.id;
  auto work = message.route == chat::Route::outbox ? handle_posted(std::move(message))
                                                   : handle_into(std::move(message), replies);
  co_await inbox().run(std::move(chat), std::move(work));
  co_return replies;
}

awaitable<void> Adapter::post(chat::Message message, std::function<void()> done) {
  message.route = chat::Route::outbox;
  auto chat = message.chat.id;
  return inbox().post(std::move(chat), handle_posted(std::move(message)), std::move(done));
}

awaitable<void> Adapter::handle_into(chat::Message message, chat::Replies& replies) {
  replies = (co_await bot().handle(std::move(message))).replies;
}

/// Replies come back only if the store could not queue them. They get one try, at once.
awaitable<void> Adapter::handle_posted(chat::Message message) {
  service::Push push{.chat = message.chat, .reply_token = message.reply_token};
  co_await handle_into(std::move(message), push.replies);
  if (push.replies.empty()) co_return;
  push.id = net::random_hex(push_id_bytes);
  const auto delivery = co_await send(std::move(push));
  if (delivery.result != Result::sent) {
    note("a reply that the store could not queue is lost: " + delivery.cause);
  }
}

service::Pace read_pace(service::Config& config, const std::string& platform, service::Pace usual) {
  const auto interval = [&](std::string_view scope, game::Duration fallback) {
    const auto key = fmt::format("{}.{}_interval_ms", platform, scope);
    return game::Duration{config.number(key, fallback.count(), 0, max_interval_ms)};
  };
  usual.direct = interval("direct", usual.direct);
  usual.group = interval("group", usual.group);
  usual.overall = interval("overall", usual.overall);
  return usual;
}

std::string text_without_buttons(const chat::Replies& replies) {
  auto told = replies;
  for (auto& reply : told) {
    if (reply.private_answer) reply.text += "\n" + reply.private_answer->instruction;
  }
  return text_with_suggestions(told);
}

std::string text_with_suggestions(const chat::Replies& replies) {
  auto text = chat::joined_text(replies);
  if (const auto line = chat::suggestion_line(replies); !line.empty()) text += "\n\n" + line;
  return text;
}

}  // namespace bot24::platforms::kit
