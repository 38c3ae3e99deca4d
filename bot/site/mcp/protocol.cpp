#include "bot/site/mcp/protocol.hpp"

#include <array>

#include "bot/net/crypto.hpp"
#include "bot/platforms/kit/json_view.hpp"

namespace bot24::site::mcp {
namespace {

namespace json = boost::json;
using platforms::kit::JsonView;

/// Each request of this version names it. Older versions are agreed on in `initialize`.
constexpr std::string_view newer_version = "2026-07-28";
/// Without 2025-03-26, the only one whose servers must take batches.
constexpr std::array<std::string_view, 3> older_versions{"2025-11-25", "2025-06-18", "2024-11-05"};
constexpr int list_lifetime_ms = 3'600'000;

enum class Code {
  not_json = -32700,
  bad_request = -32600,
  unknown_method = -32601,
  bad_parameters = -32602,
  /// Our own, so it lies outside the range that JSON-RPC and MCP reserve.
  turned_away = -31000,
  header_mismatch = -32020,
  unknown_version = -32022,
};

struct RpcError : std::runtime_error {
  RpcError(int http_status, Code rpc_code, const std::string& message, json::value details = {})
      : runtime_error(message), status(http_status), code(rpc_code), data(std::move(details)) {}

  int status;
  Code code;
  json::value data;
};

net::Response error_response(const json::value& id, const RpcError& error) {
  json::object fault{{"code", static_cast<int>(error.code)}, {"message", error.what()}};
  if (!error.data.is_null()) fault["data"] = error.data;
  json::object response{{"jsonrpc", "2.0"}, {"error", std::move(fault)}};
  // Unlike JSON-RPC, MCP has no null id.
  if (!id.is_null()) response["id"] = id;
  return net::json_response(error.status, response);
}

json::object server_info() { return {{"name", "bot24"}, {"version", BOT24_VERSION}}; }
json::object capabilities() { return {{"tools", json::object()}}; }

json::array supported_versions() {
  json::array versions(older_versions.begin(), older_versions.end());
  versions.emplace(versions.begin(), newer_version);
  return versions;
}

RpcError unknown_version(std::string_view requested) {
  return {
      400, Code::unknown_version, "unsupported protocol version",
      json::object{{"supported", supported_versions()}, {"requested", chat::tidy_name(requested)}}};
}

void check_header(const net::Headers& headers, const std::string& name,
                  const std::string& expected) {
  constexpr std::string_view opening = "=?base64?";
  constexpr std::string_view closing = "?=";
  std::string_view value = headers.get(name);
  std::optional<std::string> decoded(value);
  if (value.starts_with(opening) && value.substr(opening.size()).ends_with(closing)) {
    value = value.substr(opening.size(), value.size() - opening.size() - closing.size());
    decoded = net::base64_decode(value);
  }
  if (value.empty() || decoded != expected) {
    throw RpcError(400, Code::header_mismatch,
                   "the header " + name + " must be there, and agree with the body");
  }
}

/// Whether the request is of the newer era. Throws if it is not a proper one of either.
bool check_era(const JsonView& request, const net::Headers* headers) {
  const auto method = request["method"].text();
  const auto meta = request["params"]["_meta"];
  const auto version = meta["io.modelcontextprotocol/protocolVersion"];
  const auto in_header = headers == nullptr ? "" : headers->get("MCP-Protocol-Version");
  if (!version.exists() && method != "server/discover" && in_header != newer_version) {
    const bool is_known = in_header.empty() || std::ranges::count(older_versions, in_header) > 0;
    if (!is_known && method != "initialize") throw unknown_version(in_header);
    return false;
  }
  if (!version.is_text() || !meta["io.modelcontextprotocol/clientCapabilities"].is_object()) {
    throw RpcError(400, Code::bad_parameters,
                   "params._meta needs the protocol version and the client's capabilities");
  }
  if (headers != nullptr) {
    check_header(*headers, "MCP-Protocol-Version", version.text());
    check_header(*headers, "Mcp-Method", method);
    if (method == "tools/call")
      check_header(*headers, "Mcp-Name", request["params"]["name"].text());
  }
  if (version.text() != newer_version) throw unknown_version(version.text());
  return true;
}

json::object initialize(const JsonView& parameters) {
  const auto* known = std::ranges::find(older_versions, parameters["protocolVersion"].text());
  return {{"protocolVersion", known == older_versions.end() ? older_versions.front() : *known},
          {"capabilities", capabilities()},
          {"serverInfo", server_info()}};
}

json::object call_tool(const json::value& request, const Tools& tools) {
  const auto parameters = JsonView(request)["params"];
  const auto given = parameters["arguments"];
  if (given.exists() && !given.is_object())
    throw RpcError(200, Code::bad_parameters, "arguments must be an object");
  json::object result;
  std::optional<std::string> text;
  try {
    text = tools.call(
        parameters["name"].text(),
        given.exists() ? request.at_pointer("/params/arguments").as_object() : json::object());
    if (!text)
      throw RpcError(200, Code::bad_parameters, "the tools are solve, check, hint and deal");
    result["structuredContent"] = json::parse(*text);
  } catch (const std::invalid_argument& fault) {
    // As a result, so that the model reads it and can try again.
    text = fault.what();
    result["isError"] = true;
  }
  result["content"].emplace_array().push_back(json::object{{"type", "text"}, {"text", *text}});
  return result;
}

json::object result_of(const json::value& request, const net::Headers* headers,
                       const Tools& tools) {
  const JsonView fields(request);
  const auto method = fields["method"].text();
  const bool is_newer = check_era(fields, headers);
  json::object result;
  if (method == "tools/call") {
    result = call_tool(request, tools);
  } else if (method == "tools/list") {
    result["tools"] = tools.list();
  } else if (method == "server/discover") {
    result = {{"supportedVersions", supported_versions()}, {"capabilities", capabilities()}};
  } else if (method == "initialize" && !is_newer) {
    result = initialize(fields["params"]);
  } else if (method != "ping" || is_newer) {
    throw RpcError(is_newer ? 404 : 200, Code::unknown_method, "there is no such method");
  }
  if (!is_newer) return result;
  result["resultType"] = "complete";
  result["_meta"].emplace_object()["io.modelcontextprotocol/serverInfo"] = server_info();
  if (method != "tools/call")
    result.insert({{"ttlMs", list_lifetime_ms}, {"cacheScope", "public"}});
  return result;
}

}  // namespace

net::Response respond_to(std::string_view message, const net::Headers* headers,
                         const Tools& tools) {
  json::value id;
  try {
    if (message.size() > max_message_bytes)
      throw RpcError(413, Code::bad_request, "a message may have 64 KiB");
    boost::system::error_code error;
    const json::value request = json::parse(message, error);
    if (error) throw RpcError(400, Code::not_json, "this is not JSON");
    const JsonView fields(request);
    if (fields["id"].is_text() || fields["id"].is_number()) id = request.at("id");
    const bool is_response = fields["result"].exists() || fields["error"].exists();
    const bool has_bad_id =
        id.is_null() && fields.is_object() && request.get_object().contains("id");
    if (fields["jsonrpc"].text() != "2.0" ||
        (!is_response && (has_bad_id || !fields["method"].is_text()))) {
      throw RpcError(400, Code::bad_request, "this is not one JSON-RPC 2.0 message");
    }
    if (id.is_null() || is_response) return {.status = 202};
    return net::json_response(
        200, json::object{
                 {"jsonrpc", "2.0"}, {"id", id}, {"result", result_of(request, headers, tools)}});
  } catch (const RpcError& error) {
    return error_response(id, error);
  }
}

net::Response refusal(int status, std::string_view cause) {
  return error_response(nullptr, {status, Code::turned_away, std::string(cause)});
}

}  // namespace bot24::site::mcp
