#pragma once

#include "bot/platforms/kit/api_call.hpp"
#include "bot/platforms/kit/json_view.hpp"

namespace bot24::platforms::kit {

struct JsonResponse : ApiResponse {
  boost::json::value json;
  /// It answers a second try, after a first that may have arrived.
  bool is_repeat = false;

  JsonView operator[](std::string_view key) const { return JsonView(json)[key]; }
};

/// A platform's API, below the URL that the setting `url_key` gives.
struct JsonApi {
  net::Client& client;
  std::string url_key;
  std::string url;
  net::Headers headers;

  /// Without a body if that is null.
  net::Call request(const std::string& method, const std::string& path,
                    const boost::json::value& body = {}) const {
    auto made = body.is_null() ? net::Call{.url = url + path} : net::json_post(url + path, body);
    made.method = method;
    return made;
  }

  net::awaitable<JsonResponse> fetch(net::Call call) const {
    for (const auto& [name, value] : headers) call.headers.add(name, value);
    auto answered = co_await call_api(client, url_key, std::move(call));
    JsonResponse response{std::move(answered)};
    response.json = parse_json(response.body);
    co_return response;
  }

  /// For a message that the platform takes only once. If it may have arrived, it is sent again at
  /// once, since the outbox would try again with whatever else has come to wait by then.
  net::awaitable<JsonResponse> send(net::Call call) const {
    call.repeatable = false;
    auto response = co_await fetch(call);
    if (!response.unanswered && response.status < 500) co_return response;
    response = co_await fetch(std::move(call));
    response.is_repeat = true;
    co_return response;
  }
};

}  // namespace bot24::platforms::kit
