#include "bot/platforms/telegram/messenger.hpp"

#include <algorithm>

#include "bot/chat/text.hpp"
#include "bot/platforms/relay/delivery.hpp"

namespace bot24::platforms::telegram {
namespace {

namespace json = boost::json;
using service::Delivery;
using service::Push;
using Result = Delivery::Result;

// Telegram counts characters, and none takes less than a byte.
constexpr std::size_t max_text_bytes = 4096;
constexpr std::size_t max_caption_units = 1024;
constexpr std::size_t max_button_bytes = 64;
constexpr std::size_t buttons_in_a_row = 3;

bool fits_a_button(const chat::Suggestion& suggestion) {
  return suggestion.command.size() <= max_button_bytes;
}

json::array keyboard_of(const chat::Replies& replies) {
  json::array rows;
  for (const auto& suggestion : chat::joined_suggestions(replies)) {
    if (!fits_a_button(suggestion)) continue;
    if (rows.empty() || rows.back().get_array().size() == buttons_in_a_row) {
      rows.emplace_back(json::array_kind);
    }
    rows.back().get_array().push_back(
        json::object{{"text", suggestion.label}, {"callback_data", suggestion.command}});
  }
  return rows;
}

/// What a text and a photo have in common.
json::object envelope_of(const Push& push) {
  json::object parameters;
  parameters["chat_id"] = relay::parse_json(push.chat.id);
  if (!push.chat.thread.empty()) {
    parameters["message_thread_id"] = relay::parse_json(push.chat.thread);
  }
  if (!push.reply_token.empty()) {
    parameters["reply_parameters"] = json::object{
        {"message_id", relay::parse_json(push.reply_token)}, {"allow_sending_without_reply", true}};
  }
  if (auto rows = keyboard_of(push.replies); !rows.empty()) {
    parameters["reply_markup"].emplace_object()["inline_keyboard"] = std::move(rows);
  }
  return parameters;
}

bool topic_is_gone(const Answer& answer) {
  return answer.code == 400 && (answer.mentions("thread not found") || answer.mentions("TOPIC_"));
}

Delivery judge(const Answer& answer) {
  if (answer.ok) return {};
  if (answer.code == 403 || answer.mentions("chat not found")) return {Result::gone, answer.fault};
  if (answer.code == 400) return {Result::refused, answer.fault};
  return {Result::retry, answer.fault, answer.retry_after()};
}

}  // namespace

awaitable<Delivery> Messenger::send(Push push) {
  auto answer = co_await post(push);
  if (topic_is_gone(answer) && !push.chat.thread.empty()) {
    push.chat.thread.clear();
    push.reply_token.clear();
    answer = co_await post(push);
  }
  auto new_id = answer.parameters()["migrate_to_chat_id"].id();
  if (new_id.empty()) co_return judge(answer);
  // The push moves with its chat.
  co_await bot_.move_chat(push.chat, std::move(new_id));
  co_return Delivery{Result::retry};
}

json::object Messenger::compose(const Push& push) const {
  auto parameters = envelope_of(push);
  // With no parse_mode, no name is read as markup.
  parameters["text"] = text_of(push);
  parameters["link_preview_options"].emplace_object()["is_disabled"] = true;
  return parameters;
}

std::string Messenger::text_of(const Push& push) const {
  auto text = std::ranges::all_of(chat::joined_suggestions(push.replies), fits_a_button)
                  ? chat::joined_text(push.replies)
                  : relay::text_with_suggestions(push.replies);
  const auto dealt = std::ranges::find_if(push.replies, &chat::Reply::shows_cards);
  const bool hears_only_replies =
      push.chat.group && !api_.identity().value_or(Identity{}).reads_groups;
  if (dealt != push.replies.end() && hears_only_replies) {
    text += "\n" + bot_.catalogues()[dealt->language].say("telegram.answer_as_reply");
  }
  return std::string(chat::cut_to_fit(text, max_text_bytes));
}

awaitable<Answer> Messenger::post(const Push& push) {
  const auto text = text_of(push);
  std::optional<std::string> png;
  if (pictures_ && chat::count_utf16_units(text) <= max_caption_units) {
    png = co_await relay::picture_of(bot_, push.replies);
  }
  if (png) {
    auto parameters = envelope_of(push);
    parameters["caption"] = text;
    auto answer = co_await api_.send_photo(std::move(parameters), std::move(*png));
    if (answer.ok || answer.code == 429) co_return answer;
    faults_.note("telegram: a picture failed, so its text goes alone: " + answer.fault);
  }
  auto parameters = compose(push);
  co_return co_await api_.call("sendMessage", std::move(parameters));
}

}  // namespace bot24::platforms::telegram
