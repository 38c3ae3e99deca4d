#include "bot/platforms/telegram/bot_api.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "bot/chat/reply.hpp"
#include "bot/net/crypto.hpp"

namespace bot24::platforms::telegram {
namespace {

namespace json = boost::json;
using relay::JsonView;

constexpr std::int64_t max_retry_after_seconds = 3600;
constexpr std::size_t max_quoted_bytes = 200;
constexpr std::size_t boundary_bytes = 16;

std::string photo_form(const json::object& parameters, std::string_view png,
                       std::string_view boundary) {
  const auto opening = fmt::format("--{}\r\nContent-Disposition: form-data; name=", boundary);
  std::string form;
  for (const auto& [name, value] : parameters) {
    form += fmt::format("{}\"{}\"\r\n\r\n{}\r\n", opening, std::string_view(name),
                        value.is_string() ? JsonView(value).text() : json::serialize(value));
  }
  form += opening + "\"photo\"; filename=\"cards.png\"\r\nContent-Type: image/png\r\n\r\n";
  return form.append(png).append(fmt::format("\r\n--{}--\r\n", boundary));
}

}  // namespace

std::chrono::seconds Answer::retry_after() const {
  return std::chrono::seconds(
      std::clamp<std::int64_t>(parameters()["retry_after"].number(), 0, max_retry_after_seconds));
}

BotApi::BotApi(const std::string& api_url, std::string token, std::string proxy)
    : token_(std::move(token)),
      base_url_(fmt::format("{}/bot{}/", api_url, token_)),
      client_(std::move(proxy)) {}

awaitable<Answer> BotApi::call(std::string method, json::object parameters,
                               std::chrono::seconds timeout) {
  auto call = net::json_post(base_url_ + method, std::move(parameters));
  call.timeout = timeout;
  return fetch(std::move(call));
}

awaitable<Answer> BotApi::send_photo(json::object parameters, std::string png) {
  // Unguessable, so that no name in the caption can end a part.
  const auto boundary = net::random_hex(boundary_bytes);
  return fetch({.method = "POST",
                .url = base_url_ + "sendPhoto",
                .headers = {{"Content-Type", "multipart/form-data; boundary=" + boundary}},
                .body = photo_form(parameters, png, boundary)});
}

awaitable<Answer> BotApi::identify() {
  auto answer = co_await call("getMe", json::object());
  if (answer.ok) {
    const auto me = answer.result();
    const std::lock_guard lock(mutex_);
    identity_ = {me["id"].id(), me["username"].text(), me["can_read_all_group_messages"].flag()};
  }
  co_return answer;
}

std::optional<Identity> BotApi::identity() const {
  const std::lock_guard lock(mutex_);
  return identity_;
}

awaitable<Answer> BotApi::fetch(net::Call call) {
  Answer failure;
  try {
    const auto response = co_await client_.fetch(std::move(call));
    co_return read(response);
  } catch (const net::CallError& error) {
    failure.fault = fmt::format("{}; check telegram.api_url and telegram.proxy", error.what());
  }
  co_return failure;
}

Answer BotApi::read(const net::Response& response) const {
  Answer answer;
  answer.body = relay::parse_json(response.body);
  const JsonView body(answer.body);
  answer.ok = response.ok() && body["ok"].flag();
  if (answer.ok) return answer;

  answer.code = body["error_code"].number();
  if (answer.code == 0) {
    answer.fault =
        fmt::format("telegram.api_url gave status {} and no Bot API answer", response.status);
  } else if (answer.code == 401 || answer.code == 404) {
    answer.fault =
        fmt::format("telegram.token is refused ({}); copy it again from @BotFather", answer.code);
  } else if (answer.code == 429) {
    answer.fault = "Telegram asks for a slower pace (429)";
  } else {
    auto description = body["description"].text();
    // A gateway may quote the path, which holds the token.
    description.resize(std::min(description.size(), description.find(token_)));
    std::ranges::replace_if(description, [](unsigned char byte) { return byte < ' '; }, ' ');
    answer.fault =
        fmt::format("{} ({})", chat::cut_to_fit(description, max_quoted_bytes), answer.code);
  }
  return answer;
}

}  // namespace bot24::platforms::telegram
