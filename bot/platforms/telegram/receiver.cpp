#include "bot/platforms/telegram/receiver.hpp"

#include "bot/game/question.hpp"
#include "bot/platforms/relay/delivery.hpp"

namespace bot24::platforms::telegram {
namespace {

namespace json = boost::json;
using namespace std::chrono_literals;
using game::Role;

constexpr auto role_lifetime = 60s;
// The chat's later messages wait for it.
constexpr auto role_timeout = 3s;
constexpr std::size_t max_known_roles = 10'000;

/// A supergroup's first messages must wait until the group has moved there.
std::string queue_of(const Update& update) {
  return update.moved_to.empty() ? update.message.chat.id : update.moved_to;
}

}  // namespace

Receiver::Receiver(const Host& host, BotApi& api, Messenger& messenger)
    : bot_(host.bot),
      api_(api),
      messenger_(messenger),
      reader_(host.bot.catalogues()),
      inbox_(host.executor) {}

awaitable<void> Receiver::post(Update update, std::function<void()> done) {
  if (!update.press.empty()) co_await inbox_.post(update.press, acknowledge(update.press));
  auto queue = queue_of(update);
  co_await inbox_.post(std::move(queue), handle_polled(std::move(update), std::move(done)));
}

awaitable<json::object> Receiver::answer(Update update) {
  if (!update.press.empty()) co_await inbox_.post(update.press, acknowledge(update.press));
  service::Push push{.chat = update.message.chat, .reply_token = update.message.reply_token};
  auto queue = queue_of(update);
  co_await inbox_.run(std::move(queue), handle_posted(std::move(update), push.replies));
  json::object call;
  if (!push.replies.empty()) {
    call = messenger_.compose(push);
    call["method"] = "sendMessage";
  }
  co_return call;
}

awaitable<void> Receiver::handle_polled(Update update, std::function<void()> done) {
  try {
    const bool is_message = co_await prepare(update);
    if (is_message) co_await relay::handle_and_send(bot_, messenger_, std::move(update.message));
  } catch (const std::exception& error) {
    // Holding the offset back would stop every other chat.
    faults_.note(std::string("telegram: an update could not be handled: ") + error.what());
  }
  done();
}

awaitable<void> Receiver::handle_posted(Update update, chat::Replies& replies) {
  const bool is_message = co_await prepare(update);
  update.message.route = chat::Route::outbox_if_changed;
  if (is_message) replies = co_await bot_.handle(std::move(update.message));
}

awaitable<bool> Receiver::prepare(Update& update) {
  auto& message = update.message;
  if (!update.moved_to.empty()) {
    co_await bot_.move_chat(message.chat, update.moved_to);
    co_return false;
  }
  if (message.chat.group && message.user.role == Role::unknown) {
    message.user.role = Role::member;
    if (may_need_role(message)) message.user.role = co_await role_of(message);
  }
  co_return true;
}

awaitable<void> Receiver::acknowledge(std::string press) {
  json::object parameters;
  parameters["callback_query_id"] = press;
  co_await api_.call("answerCallbackQuery", std::move(parameters));
}

/// Asking takes a round trip, which talk, hands and the answers of a race can do without.
bool Receiver::may_need_role(const chat::Message& message) const {
  const auto reading = reader_.read(message.text, {.group = true, .addressed = true});
  const auto* intent = std::get_if<game::Intent>(&reading.meaning);
  return intent != nullptr && !std::holds_alternative<game::intent::Answer>(*intent) &&
         !std::holds_alternative<game::intent::Play>(*intent) && !game::question_in(*intent, {});
}

awaitable<Role> Receiver::role_of(const chat::Message& message) {
  const auto member = message.chat.id + " " + message.user.id;
  if (const auto known = known_role(member)) co_return *known;
  json::object parameters;
  parameters["chat_id"] = relay::parse_json(message.chat.id);
  parameters["user_id"] = relay::parse_json(message.user.id);
  const auto answer = co_await api_.call("getChatMember", std::move(parameters), role_timeout);
  if (!answer.ok) {
    faults_.note("telegram: cannot tell who is an admin: " + answer.fault);
    co_return Role::member;
  }
  const auto status = answer.result()["status"].text();
  const Role role = status == "creator" || status == "administrator" ? Role::admin : Role::member;
  remember_role(member, role);
  co_return role;
}

std::optional<Role> Receiver::known_role(const std::string& member) {
  const std::lock_guard lock(mutex_);
  const auto known = roles_.find(member);
  if (known == roles_.end() || known->second.until <= bot_.now()) return std::nullopt;
  return known->second.role;
}

void Receiver::remember_role(const std::string& member, Role role) {
  const std::lock_guard lock(mutex_);
  if (roles_.size() >= max_known_roles) roles_.clear();
  roles_[member] = {role, bot_.now() + role_lifetime};
}

}  // namespace bot24::platforms::telegram
