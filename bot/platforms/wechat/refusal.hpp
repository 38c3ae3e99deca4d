#pragma once

#include <stdexcept>

namespace bot24::platforms::wechat {

/// A request that gets no reply. The cause goes to the log and to the caller, so it is fixed text:
/// it names the setting to look at, and repeats nothing from the request.
struct Refusal : std::runtime_error {
  Refusal(int http_status, const char* cause) : runtime_error(cause), status(http_status) {}

  static Refusal malformed(const char* cause) { return {400, cause}; }
  static Refusal forbidden(const char* cause) { return {403, cause}; }

  int status;
};

}  // namespace bot24::platforms::wechat
