#include "bot/net/http.hpp"

#include <boost/json.hpp>
#include <boost/url/encode.hpp>
#include <boost/url/grammar/ci_string.hpp>
#include <boost/url/parse.hpp>
#include <boost/url/pct_string_view.hpp>
#include <boost/url/rfc/unreserved_chars.hpp>
#include <boost/url/url.hpp>
#include <stdexcept>

namespace bot24::net {
namespace {

namespace urls = boost::urls;

constexpr std::size_t usual_field_count = 8;

bool has(std::string_view text, char wanted) { return text.find(wanted) != std::string_view::npos; }

bool breaks_line(std::string_view text) { return has(text, '\r') || has(text, '\n'); }

bool same_name(boost::core::string_view left, boost::core::string_view right) {
  return urls::grammar::ci_is_equal(left, right);
}

/// Splits at the first `separator`, which neither half keeps.
std::pair<std::string_view, std::string_view> split(std::string_view text, char separator) {
  const auto at = text.find(separator);
  if (at == std::string_view::npos) return {text, {}};
  return {text.substr(0, at), text.substr(at + 1)};
}

// Parts are decoded one by one, since Boost.URL's grammar for a whole query refuses characters
// that browsers and curl send bare, such as `|` and `^`.
std::optional<std::string> decode(std::string_view text, bool plus_is_space) {
  if (!has(text, '%') && !has(text, '+')) return std::string(text);
  const auto checked = urls::make_pct_string_view(text);
  if (!checked) return std::nullopt;
  urls::encoding_opts options;
  options.space_as_plus = plus_is_space;
  return checked->decode(options);
}

}  // namespace

Headers::Headers(std::initializer_list<Field> fields) {
  for (const auto& [name, value] : fields) add(name, value);
}

void Headers::add(std::string_view name, std::string_view value) {
  if (breaks_line(name) || breaks_line(value)) {
    throw std::invalid_argument("an HTTP header cannot hold a line break");
  }
  fields_.reserve(usual_field_count);
  fields_.emplace_back(name, value);
}

std::string_view Headers::get(std::string_view name) const {
  for (const auto& field : fields_) {
    if (same_name(field.first, name)) return field.second;
  }
  return {};
}

std::optional<Form> Form::parse(std::string_view encoded) {
  Form form;
  if (has(encoded, '&')) form.fields_.reserve(usual_field_count);
  const bool is_plain = !has(encoded, '%') && !has(encoded, '+');
  while (!encoded.empty()) {
    const auto [field, rest] = split(encoded, '&');
    encoded = rest;
    if (field.empty()) continue;
    const auto [encoded_name, encoded_value] = split(field, '=');
    if (is_plain) {
      form.fields_.emplace_back(encoded_name, encoded_value);
      continue;
    }
    auto name = decode(encoded_name, true);
    auto value = decode(encoded_value, true);
    if (!name || !value) return std::nullopt;
    form.fields_.emplace_back(std::move(*name), std::move(*value));
  }
  return form;
}

std::optional<std::string_view> Form::find(std::string_view name) const {
  for (const auto& field : fields_) {
    if (field.first == name) return field.second;
  }
  return std::nullopt;
}

bool Request::set_target(std::string_view target) {
  auto [encoded_path, query_text] = split(target, '?');
  if (!encoded_path.starts_with('/')) {
    const auto absolute = urls::parse_absolute_uri(encoded_path);
    if (!absolute) return false;
    encoded_path = boost::core::string_view(absolute->encoded_path());
    if (encoded_path.empty()) encoded_path = "/";
  }
  auto decoded_path = decode(encoded_path, false);
  auto decoded_query = Form::parse(query_text);
  if (!decoded_path || !decoded_query) return false;
  path = std::move(*decoded_path);
  query = std::move(*decoded_query);
  encoded_query = query_text;
  return true;
}

std::string_view Request::bearer_token() const {
  const auto [scheme, token] = split(headers.get("Authorization"), ' ');
  return same_name(scheme, "Bearer") ? token : std::string_view();
}

Response make_response(int status, std::string_view content_type, std::string body) {
  Response response{.status = status, .body = std::move(body)};
  response.headers.add("Content-Type", content_type);
  return response;
}

Response text_response(int status, std::string body) {
  return make_response(status, "text/plain; charset=utf-8", std::move(body));
}

Response json_response(int status, const boost::json::value& body) {
  return make_response(status, "application/json", boost::json::serialize(body));
}

Response error_response(int status, std::string_view message) {
  return json_response(status, boost::json::object{{"error", message}});
}

std::string url_encode(std::string_view text) { return urls::encode(text, urls::unreserved_chars); }

std::string origin_of(std::string_view url) {
  using boost::urls::scheme;
  const auto parsed = boost::urls::parse_uri(url);
  if (!parsed || parsed->encoded_host().empty()) return {};
  const bool secure = parsed->scheme_id() == scheme::https;
  if (!secure && parsed->scheme_id() != scheme::http) return {};

  boost::urls::url address(*parsed);
  address.normalize_authority();
  if (address.port() == (secure ? "443" : "80")) address.remove_port();
  return (secure ? "https://" : "http://") + std::string(address.encoded_host_and_port());
}

}  // namespace bot24::net
