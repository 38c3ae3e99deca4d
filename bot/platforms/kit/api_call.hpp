#pragma once

#include <fmt/format.h>

#include <algorithm>

#include "bot/async/number.hpp"
#include "bot/net/client.hpp"
#include "bot/net/crypto.hpp"

namespace bot24::platforms::kit {

struct ApiResponse : net::Response {
  /// For the operator, and empty for a 2xx. It names the settings to look at, and never a URL.
  std::string fault;
  /// The request went out, and no response came.
  bool unanswered = false;

  /// The pause that its `Retry-After` header asks for, up to an hour.
  std::optional<std::chrono::seconds> retry_after() const {
    const auto seconds = parse_number<std::int64_t>(headers.get("Retry-After"));
    if (!seconds) return std::nullopt;
    return std::chrono::seconds{std::clamp<std::int64_t>(*seconds, 1, 3600)};
  }
};

/// A POST of a form with these fields, and then a picture.
inline net::Call picture_post(std::string url, const std::vector<net::Field>& fields,
                              std::string_view picture_field, std::string_view png) {
  // Unguessable, so that no name in a text can end a part.
  constexpr std::size_t boundary_bytes = 16;
  const auto boundary = net::random_hex(boundary_bytes);
  const auto opening = fmt::format("--{}\r\nContent-Disposition: form-data; name=", boundary);
  std::string form;
  for (const auto& [name, value] : fields)
    form += fmt::format("{}\"{}\"\r\n\r\n{}\r\n", opening, name, value);
  form += fmt::format("{}\"{}\"; filename=\"cards.png\"\r\nContent-Type: image/png\r\n\r\n",
                      opening, picture_field);
  form.append(png).append(fmt::format("\r\n--{}--\r\n", boundary));
  return {.method = "POST",
          .url = std::move(url),
          .headers = {{"Content-Type", "multipart/form-data; boundary=" + boundary}},
          .body = std::move(form),
          .repeatable = false};
}

/// Calls the URL that the setting `url_key` gives. If no response comes, the status is 0.
/// `may_use_proxy`: the platform's `proxy` setting applies to the client.
inline net::awaitable<ApiResponse> call_api(net::Client& client, std::string url_key,
                                            net::Call call, bool may_use_proxy = true) {
  ApiResponse response{{.status = 0}};
  try {
    auto received = co_await client.fetch(std::move(call));
    response = {std::move(received)};
    if (!response.ok()) response.fault = fmt::format("{} gave status {}", url_key, response.status);
  } catch (const net::CallError& error) {
    const auto platform = url_key.substr(0, url_key.find('.'));
    response.fault = fmt::format("{}; check {}", error.what(), url_key);
    if (may_use_proxy) response.fault += fmt::format(" and {}.proxy", platform);
    response.unanswered = error.was_sent;
  }
  co_return response;
}

}  // namespace bot24::platforms::kit
