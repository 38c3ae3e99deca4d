#pragma once

#include "bot/platforms/kit/adapter.hpp"
#include "bot/platforms/kit/json_view.hpp"

namespace bot24::platforms::kit {

/// The WebSocket of Discord, and QQ's copy of it: hello, identify or resume, heartbeats, and
/// numbered events. It runs on the adapter's strand.
class Gateway {
 public:
  struct Login {
    /// Empty if there is no way in just now, and then `failure` says why.
    std::string url;
    std::string token;
    /// What identifying sends besides the token.
    boost::json::object identity;
    Disconnect failure;
  };

  struct Ending {
    bool can_resume = true;
    Disconnect disconnect;
  };

  /// What is particular to a platform.
  class Dialect {
   public:
    /// `resume_url` is the one that the session to be resumed has named, if it has.
    virtual awaitable<Login> log_in(const std::string& resume_url) = 0;
    virtual Ending on_close(int code) = 0;
    virtual awaitable<void> on_event(const boost::json::value& frame) = 0;

   protected:
    ~Dialect() = default;
  };

  Gateway(Adapter& adapter, Dialect& dialect) : adapter_(adapter), dialect_(dialect) {}

  /// One connection, for `keep_connected`.
  awaitable<Disconnect> run_session();

 private:
  struct Connection;
  struct Session {
    std::string id;
    std::string resume_url;
    /// The number of its last event.
    boost::json::value sequence;
    int failed_resumes = 0;
  };

  awaitable<void> listen(Connection& connection);
  awaitable<void> keep_beating(Connection& connection) const;
  void introduce(Connection& connection);
  void note_event(Connection& connection, const JsonView& frame);

  Adapter& adapter_;
  Dialect& dialect_;
  Session session_;
  game::Instant may_identify_at_;
};

}  // namespace bot24::platforms::kit
