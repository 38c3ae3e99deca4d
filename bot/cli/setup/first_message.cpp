#include "bot/cli/setup/first_message.hpp"

#include "bot/platforms/kit/json_view.hpp"

namespace bot24::cli::setup {
namespace {

constexpr std::chrono::milliseconds time_between_looks{300};
/// Enough to fill in WeChat's form and send a message.
constexpr std::chrono::minutes usual_wait{2};

}  // namespace

FirstMessage::FirstMessage(Wizard& wizard) : wizard_(wizard), seen_(look()) {
  // Times come in whole seconds, and the next message must get a new one.
  using std::chrono::seconds, std::chrono::system_clock;
  const system_clock::time_point next{seconds{seen_.success_at + 1}};
  std::this_thread::sleep_until(std::min(next, system_clock::now() + seconds{1}));
}

FirstMessage::Sight FirstMessage::look() {
  const auto usage = wizard_.call_bot("usage?days=1");
  for (const auto& one : platforms::kit::JsonView(usage)["platforms"].items()) {
    if (one["platform"].text() != "wechat") continue;
    const auto fault = one["last_fault"];
    return {one["health"].text(), one["last_message_at"].number(), one["last_success_at"].number(),
            fault["at"].number(), fault["remedy"].text(),          fault["text"].text()};
  }
  throw std::runtime_error(wizard_.talk.text("start.no_answer", {{"cause", "wechat.token"}}));
}

bool FirstMessage::came_earlier() const {
  const SettingsFile& settings = wizard_.settings;
  return seen_.health == "ok" && !settings.has_changed() &&
         seen_.message_at >= settings.saved_at().time_since_epoch().count();
}

bool FirstMessage::wait() {
  Dialogue& talk = wizard_.talk;
  talk.say("wait.waiting");
  for (auto explain_at = std::chrono::steady_clock::now() + usual_wait;;) {
    const auto typed = talk.listen(time_between_looks);
    const Sight before = std::exchange(seen_, look());
    if (seen_.message_at != before.message_at) break;
    const bool is_fault = seen_.health == "fault";
    if (!is_fault && (seen_.success_at != before.success_at || is_refusing_)) {
      if (!std::exchange(has_shaken_hands_, true) || is_refusing_) talk.say("wait.handshake");
      is_refusing_ = false;
    }
    if (is_fault && (seen_.fault_at != before.fault_at || seen_.fault != before.fault ||
                     before.health != "fault")) {
      if (!std::exchange(is_refusing_, true) || seen_.fault != before.fault) say_remedy();
    }
    if (typed == "q" || typed == "Q") return false;
    if (!typed && std::chrono::steady_clock::now() < explain_at) continue;
    explain_silence();
    if (!talk.has_input()) return false;
    explain_at = std::chrono::steady_clock::now() + 5 * usual_wait;
  }
  talk.say("wait.arrived");
  return true;
}

void FirstMessage::say_remedy() {
  Dialogue& talk = wizard_.talk;
  const auto remedy = talk.catalogue().say("admin.remedy." + seen_.remedy);
  talk.say(seen_.remedy == "read_log" ? "wait.refused_in_full" : "wait.refused",
           {{"remedy", remedy}, {"cause", seen_.fault}});
}

void FirstMessage::explain_silence() {
  if (is_refusing_) return say_remedy();
  if (has_shaken_hands_) return wizard_.talk.say("wait.not_enabled");
  const auto url = wizard_.settings.config().url("server.public_url");
  const auto response =
      wizard_.fetch({.url = url + "/healthz", .timeout = std::chrono::seconds{5}});
  const auto* key = is_from_healthy_bot(response) ? "wait.not_called"
                    : response.status == 0        ? "wait.unreachable"
                                                  : "wait.other_server";
  wizard_.talk.say(
      key, {{"url", url},
            {"cause", response.status == 0 ? response.body : std::to_string(response.status)}});
}

}  // namespace bot24::cli::setup
