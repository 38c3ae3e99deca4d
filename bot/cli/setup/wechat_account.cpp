#include "bot/cli/setup/wechat_account.hpp"

#include <fmt/format.h>

#include "bot/chat/text.hpp"
#include "bot/platforms/kit/json_view.hpp"
#include "bot/site/admin/replies_json.hpp"

namespace bot24::cli::setup {
namespace {

namespace wechat = platforms::wechat;
using platforms::kit::JsonView;

wechat::Account account_in(const SettingsFile& settings) {
  auto config = settings.config();
  return wechat::read_account(config);
}

game::Instant system_time() {
  return std::chrono::floor<game::Duration>(std::chrono::system_clock::now());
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

}  // namespace

WeChatCalls::WeChatCalls(Wizard& wizard) : WeChatCalls(wizard.loop, account_in(wizard.settings)) {}

WeChatCalls::WeChatCalls(EventLoop& loop, const wechat::Account& account)
    : loop_(loop), client_(account.proxy), api_(client_, account, system_time) {}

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
  return wechat::plan_carry_over(account_.value_or(wechat::AccountState{}),
                                 wizard_.talk.catalogue().say("wechat.game_entry"), with_unused);
}

bool Belongings::has_replies_on() const {
  return std::ranges::any_of(plan(false).items, [](const wechat::CarriedItem& item) {
    return item.kind != wechat::CarriedItem::Kind::menu_item;
  });
}

void Belongings::show(const wechat::CarryOver& plan) {
  using Loss = wechat::CarriedItem::Loss;
  Dialogue& talk = wizard_.talk;
  talk.say("carry.heading");
  bool has_menu = false;
  for (auto [kind, names, is_carried, loss] : plan.items) {
    has_menu = has_menu || kind == wechat::CarriedItem::Kind::menu_item;
    if (loss == Loss::menu_only) is_carried = may_publish_;
    for (auto& name : names) name = chat::tidy_name(name);
    const auto what = talk.text("carry.kind." + game::name_of(kind),
                                {{"name", fmt::format("{}", fmt::join(names, " / "))}});
    const auto* mark = !is_carried ? "✗" : loss == Loss::none ? "✓" : "△";
    talk.print(fmt::format("  {} {}", mark,
                           talk.text("carry.loss." + game::name_of(loss), {{"what", what}})));
  }
  if (has_menu) talk.say(may_publish_ ? "carry.menu_later" : "carry.menu_as_words");
  if (may_publish_ && !plan.has_game_entry) talk.say("carry.menu_full");
}

void Belongings::carry_over() {
  Dialogue& talk = wizard_.talk;
  const auto kept = wizard_.call_bot("replies");
  if (JsonView(kept)["carried_over"].flag()) {
    // A switch that was made since has turned the menu off.
    with_unused_ = !JsonView(kept)["menu"].items().empty();
    return;
  }
  if (!account_) {
    if (talk.confirm("carry.unread", true, {{"cause", fault_}})) return;
    throw std::runtime_error(talk.text("stopped"));
  }
  const auto in_use = plan(false).items.size();
  const auto unused = plan(true).items.size() - in_use;
  with_unused_ =
      unused > 0 && talk.confirm("carry.unused", in_use == 0, {{"count", std::to_string(unused)}});
  const auto planned = plan(with_unused_);
  if (planned.items.empty()) {
    talk.say("carry.nothing");
  } else {
    show(planned);
    if (!talk.confirm("carry.go_on", true)) throw std::runtime_error(talk.text("stopped"));
  }
  wizard_.call_bot("replies", with_carried(kept.as_object(), planned.own));
}

void Belongings::publish_menu() {
  Dialogue& talk = wizard_.talk;
  if (!may_publish_ || plan(false).is_published) return;
  const auto planned = plan(with_unused_);
  const bool had_menu = !planned.own.menu.empty();
  // The owner has agreed to a menu that is carried over.
  if (!had_menu &&
      (!planned.has_game_entry || !talk.has_input() || !talk.confirm("menu.offer", true)))
    return;
  const auto result = wechat_.call("menu/create", boost::json::object{{"button", planned.buttons}});
  if (!result.ok())
    return talk.say(had_menu ? "menu.stays_words" : "menu.refused",
                    {{"cause", result.delivery.cause}});
  if (had_menu) wizard_.call_bot("replies", boost::json::object{{"menu", boost::json::array()}});
  talk.say("menu.published");
}

}  // namespace bot24::cli::setup
