#include "bot/cli/setup/wechat_account.hpp"

#include <fmt/format.h>

#include "bot/async/system_time.hpp"
#include "bot/chat/text.hpp"
#include "bot/site/admin/replies_json.hpp"

namespace bot24::cli::setup {
namespace {

namespace wechat = platforms::wechat;

wechat::Account account_in(const SettingsFile& settings) {
  auto config = settings.config();
  return wechat::read_account(config);
}

/// What the owner has written in the bot's console stays, and comes first.
boost::json::object with_carried(boost::json::object kept, const chat::OwnReplies& carried) {
  const auto added = site::admin::to_json(carried);
  for (const auto& reply : added.at("replies").as_array())
    kept["replies"].as_array().push_back(reply);
  for (const auto* field : {"welcome", "otherwise"}) {
    if (kept[field].as_string().empty()) kept[field] = added.at(field);
  }
  if (kept["menu"].as_array().empty()) kept["menu"] = added.at("menu");
  kept["carried_over"] = true;
  return kept;
}

/// The readers of an account with replies also send phone numbers and dates, which the game must
/// not take for hands.
bool needs_strict_mode(const wechat::CarryOver& plan, const SettingsFile& settings) {
  const auto is_reply = [](const wechat::CarriedItem& item) {
    return item.kind != wechat::CarriedItem::Kind::menu_item;
  };
  return settings.config().flag("wechat.strict", std::ranges::any_of(plan.items, is_reply));
}

}  // namespace

WeChatCalls::WeChatCalls(Wizard& wizard) : WeChatCalls(wizard.loop, account_in(wizard.settings)) {}

WeChatCalls::WeChatCalls(EventLoop& loop, const wechat::Account& account)
    : loop_(loop), client_(account.proxy), api_(client_, account, async::system_time) {}

Belongings::Belongings(Wizard& wizard, bool has_credentials)
    : wizard_(wizard), wechat_(wizard), fault_(wizard.talk.text("carry.no_secret")) {
  if (!has_credentials) return;
  const auto rules = wechat_.call("get_current_autoreply_info");
  const auto menu = wechat_.call("get_current_selfmenu_info");
  fault_ = rules.ok() ? menu.delivery.cause : rules.delivery.cause;
  if (!rules.ok() || !menu.ok()) return;
  account_ = {rules.body, menu.body};
  // It needs the same right as `menu/create`, and changes nothing.
  may_publish_ = wechat_.call("menu/get").code() != wechat::not_allowed;
}

wechat::CarryOver Belongings::plan(bool with_unused) const {
  return wechat::plan_carry_over(account_.value_or(wechat::AccountState{}), with_unused);
}

void Belongings::show(const wechat::CarryOver& plan) {
  using Loss = wechat::CarriedItem::Loss;
  Dialogue& talk = wizard_.talk;
  talk.say("carry.heading");
  bool has_menu = false;
  auto items = plan.items;
  // Last, where they are still on the screen.
  std::ranges::stable_partition(items, [](const auto& item) { return item.loss == Loss::none; });
  for (auto& [kind, names, is_carried, loss] : items) {
    has_menu = has_menu || kind == wechat::CarriedItem::Kind::menu_item;
    if (loss == Loss::menu_only && !may_publish_) is_carried = false;
    for (auto& name : names) name = chat::tidy_name(name);
    const auto what = talk.text("carry.kind." + game::name_of(kind),
                                {{"name", fmt::format("{}", fmt::join(names, " / "))}});
    const auto* mark = !is_carried ? "✗" : loss == Loss::none ? "✓" : "△";
    talk.print(fmt::format("  {} {}", mark,
                           talk.text("carry.loss." + game::name_of(loss), {{"what", what}})));
  }
  if (has_menu) talk.say(may_publish_ ? "carry.menu_later" : "carry.menu_as_words");
  if (may_publish_ && !plan.has_game_entry) talk.say("carry.menu_full");
  if (needs_strict_mode(plan, wizard_.settings)) talk.say("carry.strict");
}

void Belongings::carry_over() {
  Dialogue& talk = wizard_.talk;
  if (wizard_.call_bot("replies").at("carried_over").as_bool()) return;
  if (!account_) {
    if (talk.confirm("carry.unread", true, {{"cause", fault_}})) return;
    throw std::runtime_error(talk.text("stopped"));
  }
  const auto in_use = plan(false).items.size();
  const auto unused = plan(true).items.size() - in_use;
  const bool with_unused =
      unused > 0 && talk.confirm("carry.unused", in_use == 0, {{"count", std::to_string(unused)}});
  const auto planned = plan(with_unused);
  if (planned.items.empty()) {
    talk.say("carry.nothing");
  } else {
    show(planned);
    if (!talk.confirm("carry.go_on", true)) throw std::runtime_error(talk.text("stopped"));
  }
  if (needs_strict_mode(planned, wizard_.settings) && wizard_.settings.turn_on("wechat.strict"))
    wizard_.restart_bot();
  // The owner may have used the console while they thought it over.
  auto replies = with_carried(wizard_.call_bot("replies").as_object(), planned.own);
  replies["menu_pending"] = may_publish_ && !planned.is_published;
  wizard_.call_bot("replies", replies);
}

void Belongings::publish_menu() {
  Dialogue& talk = wizard_.talk;
  auto kept = wizard_.call_bot("replies");
  if (!may_publish_ || !kept.at("menu_pending").as_bool()) return;
  // The switch has turned the menu off. Its words are there if the owner agreed to carry it over.
  auto words = boost::json::value_to<std::vector<std::string>>(kept.at("menu"));
  const auto carried = plan(true).own.menu;
  const bool had_menu = std::erase_if(words, [&](const auto& word) {
                          return std::ranges::count(carried, word) > 0;
                        }) > 0;
  const auto planned = plan(had_menu);
  boost::json::object change{{"menu_pending", false}};
  if (!had_menu && !talk.has_input()) return;
  if (had_menu || (planned.has_game_entry && talk.confirm("menu.offer", true))) {
    const auto result =
        wechat_.call("menu/create", boost::json::object{{"button", planned.buttons}});
    const auto* outcome = had_menu ? "menu.stays_words" : "menu.refused";
    talk.say(result.ok() ? "menu.published" : outcome, {{"cause", result.delivery.cause}});
    if (result.delivery.result == service::Delivery::Result::retry) return;
    if (result.ok() && had_menu) change["menu"] = boost::json::value_from(words);
  }
  wizard_.call_bot("replies", change);
}

}  // namespace bot24::cli::setup
