#include "bot/platforms/api/token.hpp"

#include "bot/net/crypto.hpp"

namespace bot24::platforms::api {

std::optional<net::Response> refuse_without(std::string_view token, const net::Request& request) {
  if (net::secrets_equal(request.bearer_token(), token)) return std::nullopt;
  auto response = net::error_response(401, "send the header Authorization: Bearer <api.token>");
  response.headers.add("WWW-Authenticate", "Bearer");
  return response;
}

}  // namespace bot24::platforms::api
