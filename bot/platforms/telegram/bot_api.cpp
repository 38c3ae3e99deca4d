#include "bot/platforms/telegram/bot_api.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "bot/chat/reply.hpp"
#include "bot/platforms/kit/api_call.hpp"

namespace bot24::platforms::telegram {
namespace {

namespace json = boost::json;
using kit::JsonView;

constexpr std::int64_t max_retry_after_seconds = 3600;
constexpr std::size_t max_quoted_bytes = 200;

}  // namespace

awaitable<ApiResult> BotApi::call(std::string method, json::object parameters,
                                  std::chrono::seconds timeout) {
  auto call = net::json_post(base_url_ + method, std::move(parameters));
  call.timeout = timeout;
  return fetch(std::move(call));
}

awaitable<ApiResult> BotApi::send_message(json::object parameters) {
  auto call = net::json_post(base_url_ + "sendMessage", std::move(parameters));
  call.repeatable = false;
  return fetch(std::move(call));
}

awaitable<ApiResult> BotApi::send_photo(json::object parameters, std::string png) {
  std::vector<net::Field> fields;
  for (const auto& [name, value] : parameters) {
    fields.push_back(
        {std::string(name), value.is_string() ? JsonView(value).text() : json::serialize(value)});
  }
  return fetch(kit::picture_post(base_url_ + "sendPhoto", fields, "photo", png));
}

awaitable<void> BotApi::acknowledge(std::string press) {
  json::object parameters{{"callback_query_id", press}};
  co_await call("answerCallbackQuery", std::move(parameters));
}

awaitable<ApiResult> BotApi::identify() {
  auto result = co_await call("getMe", json::object());
  if (result.ok) {
    const auto me = result.value();
    identity_ =
        Identity{me["id"].id(), me["username"].text(), me["can_read_all_group_messages"].flag()};
  }
  co_return result;
}

awaitable<ApiResult> BotApi::fetch(net::Call call) {
  const auto response = co_await kit::call_api(client_, "telegram.api_url", std::move(call));
  ApiResult result;
  result.body = kit::parse_json(response.body);
  const JsonView body(result.body);
  result.ok = response.ok() && body["ok"].flag();
  if (result.ok) co_return result;

  result.code = body["error_code"].number();
  if (response.status == 0) {
    result.fault = response.fault;
    result.unanswered = response.unanswered;
  } else if (result.code == 0) {
    result.fault =
        fmt::format("telegram.api_url gave status {} and no Bot API answer", response.status);
    result.retry_after = response.retry_after().value_or(std::chrono::seconds{});
  } else if (result.code == 401 || result.code == 404) {
    result.fault =
        fmt::format("telegram.token is refused ({}); copy it again from @BotFather", result.code);
  } else if (result.code == 429) {
    result.fault = "Telegram asks for a slower pace (429)";
    result.retry_after = std::chrono::seconds(std::clamp<std::int64_t>(
        result.parameters()["retry_after"].number(), 1, max_retry_after_seconds));
  } else {
    auto description = body["description"].text();
    // A gateway may quote the path, which holds the token.
    description.resize(std::min(description.size(), description.find(token_)));
    std::ranges::replace_if(description, [](unsigned char byte) { return byte < ' '; }, ' ');
    result.fault =
        fmt::format("{} ({})", chat::cut_to_fit(description, max_quoted_bytes), result.code);
  }
  co_return result;
}

}  // namespace bot24::platforms::telegram
