#pragma once

#include <stdexcept>

#include "bot/service/owner/remedy.hpp"

namespace bot24::platforms::wechat {

using service::Remedy;

/// A request that gets no reply. The cause goes to the log and to the caller, so it is fixed text:
/// it names the setting to look at, and repeats nothing from the request.
struct Refusal : std::runtime_error {
  Refusal(int http_status, const char* cause, Remedy what_to_do)
      : runtime_error(cause), status(http_status), remedy(what_to_do) {}

  static Refusal malformed(const char* cause, Remedy remedy = Remedy::read_log) {
    return {400, cause, remedy};
  }
  static Refusal forbidden(const char* cause, Remedy remedy = Remedy::read_log) {
    return {403, cause, remedy};
  }

  int status;
  Remedy remedy;
};

}  // namespace bot24::platforms::wechat
