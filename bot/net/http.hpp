#pragma once

#include <boost/json/fwd.hpp>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace bot24::net {

using Field = std::pair<std::string, std::string>;

/// HTTP header fields, whose names match in any case.
class Headers {
 public:
  Headers() = default;
  Headers(std::initializer_list<Field> fields);

  /// Throws std::invalid_argument for a line break, which would start another field.
  void add(std::string_view name, std::string_view value);
  /// The first value of that name, or nothing.
  std::string_view get(std::string_view name) const;

  auto begin() const { return fields_.begin(); }
  auto end() const { return fields_.end(); }

 private:
  std::vector<Field> fields_;
};

/// The decoded fields of a query or of a posted form.
class Form {
 public:
  /// Empty for a broken percent escape.
  static std::optional<Form> parse(std::string_view encoded);

  std::optional<std::string_view> find(std::string_view name) const;
  /// The first value of that name, or nothing.
  std::string_view get(std::string_view name) const { return find(name).value_or(""); }
  const std::vector<Field>& fields() const { return fields_; }

 private:
  std::vector<Field> fields_;
};

struct Request {
  std::string method;
  /// Decoded, and without the query.
  std::string path;
  Form query;
  /// The same as it was sent.
  std::string encoded_query;
  Headers headers;
  std::string body;
  /// The client's IP address: the connection's, or the one that a trusted proxy forwards.
  std::string peer;

  /// Sets the path and the query from a request line's target. False if that is malformed.
  bool set_target(std::string_view target);
  /// What follows `Bearer` in the Authorization header, or nothing.
  std::string_view bearer_token() const;
};

struct Response {
  int status = 200;
  /// The server adds Content-Length and Connection.
  Headers headers;
  std::string body;

  bool ok() const { return status >= 200 && status < 300; }
};

Response make_response(int status, std::string_view content_type, std::string body);
Response text_response(int status, std::string body);
Response json_response(int status, const boost::json::value& body);
/// `{"error":"…"}`
Response error_response(int status, std::string_view message);

/// Percent-encodes text for a path segment or a query value.
std::string url_encode(std::string_view text);

/// A web address's origin as a browser writes it: `https://example.com`, in lower case and without
/// the scheme's usual port. Empty for anything but an HTTP or HTTPS address.
std::string origin_of(std::string_view url);

}  // namespace bot24::net
