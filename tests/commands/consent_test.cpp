#include "tests/support/game.hpp"

using namespace bot24;
using namespace bot24::test;

namespace {

/// A group on a platform that cannot tell who is an admin.
struct Unmoderated : Game {
  Player dee = in_group("Dee", "group", game::Role::unknown);
  Player eve = in_group("Eve", "group", game::Role::unknown);
  Player fay = in_group("Fay", "group", game::Role::unknown);
};

}  // namespace

TEST_CASE_METHOD(Unmoderated, "where roles are unknown, it takes two to have the bot answer less") {
  const std::string command =
      GENERATE("/set listen off", "/set listen commands", "/set hours 3:00-3:01");
  CHECK(dee.says(command).notice() == "notice.second_choice");
  CHECK(dee.says(command).notice() == "notice.second_choice");
  now += 11min;
  CHECK(eve.says(command).notice() == "notice.second_choice");
  CHECK(dee.state().settings == game::ChatSettings{});
  CHECK(dee.says(command).kind() == Kind::settings);
  CHECK(dee.state().settings != game::ChatSettings{});
}

TEST_CASE_METHOD(Unmoderated, "a setting is its chooser's to change, and others need a second") {
  CHECK(dee.says("/set level hard").kind() == Kind::settings);
  CHECK(dee.says("/set level easy").kind() == Kind::settings);
  CHECK(eve.says("/set traps on").kind() == Kind::settings);
  CHECK(eve.says("/set level easy").kind() == Kind::settings);
  CHECK(eve.says("/set level kids").notice() == "notice.second_choice");
  CHECK(fay.says("/set level any").notice() == "notice.second_choice");
  CHECK(dee.state().settings.level == game::Level::easy);
  CHECK(eve.says("/设置 难度 随机").kind() == Kind::settings);
  CHECK(dee.state().settings.level == game::Level::any);
  CHECK(admin.says("/set traps off").kind() == Kind::settings);
}

TEST_CASE_METHOD(Unmoderated, "what was set before choosers were noted is someone else's") {
  dee.state().settings.powers = true;
  dee.state().subscription.emplace();
  CHECK(dee.says("/set powers off").notice() == "notice.second_choice");
  CHECK(dee.says("/unsubscribe").notice() == "notice.second_unsubscribe");
}

TEST_CASE_METHOD(Unmoderated, "someone else's subscription is not ended or moved by one person") {
  dee.says("/subscribe 9:00 Europe/London");
  const auto before = dee.state().subscription;
  for (const auto* command : {"/subscribe 3:00", "/subscribe UTC+3", "/set zone UTC+3"})
    CHECK(eve.says(command).notice() == "notice.second_choice");
  CHECK(eve.says("/订阅").kind() == Kind::subscribed);
  const auto vote = eve.says("/unsubscribe");
  CHECK(vote.notice() == "notice.second_unsubscribe");
  CHECK(dee.state().subscription == before);
  CHECK(fay.says(vote.suggestion()).kind() == Kind::unsubscribed);

  eve.says("/subscribe");
  CHECK(eve.says("/unsubscribe").kind() == Kind::unsubscribed);
  eve.says("/subscribe");
  play(eve.chat, game::event::Left{});
  CHECK(fay.says("/subscribe").kind() == Kind::subscribed);
}

TEST_CASE_METHOD(Unmoderated, "a change of zone must not move someone else's subscription") {
  dee.says("/subscribe 8am");
  CHECK(eve.says("/set zone UTC-10").notice() == "notice.second_choice");
  CHECK(dee.says("/set zone UTC+9").kind() == Kind::settings);
}

TEST_CASE_METHOD(Unmoderated, "one vote does not wipe out another") {
  admin.says("/subscribe");
  dee.says("/unsubscribe");
  eve.says("/set listen off");
  CHECK(fay.says("/unsubscribe").kind() == Kind::unsubscribed);
}

TEST_CASE_METHOD(Unmoderated, "games are kept to admins only by one, and then only admins start") {
  CHECK(dee.says("/set start admins").notice() == "notice.admins_unknown");
  admin.says("/set start admins");
  CHECK(dee.says("/next").notice() == "notice.admins_start_unknown");
  const auto refusal = dee.says("/play");
  CHECK(refusal.notice() == "notice.admins_start_unknown");
  dee.says(refusal.suggestion());
  eve.says(refusal.suggestion());
  CHECK(dee.says("/play").kind() == Kind::round_started);
}

TEST_CASE_METHOD(Unmoderated, "a new season takes a second person, who is on the ranking") {
  fay.says(dee.says("/play").solution());
  const auto confirm = dee.says("/reset scores").suggestion();
  CHECK(dee.says(confirm).notice() == "notice.second_season");
  CHECK(dee.says(confirm).notice() == "notice.second_season");
  CHECK(eve.says(confirm).notice() == "notice.second_season");
  now += 11min;
  CHECK(fay.says(confirm).notice() == "notice.confirm_new_season");
  CHECK(dee.state().season == 0);

  CHECK(fay.says(confirm).notice() == "notice.second_season");
  CHECK(dee.says(confirm).notice() == "notice.second_season");
  CHECK(fay.says(confirm).kind() == Kind::settings);
  CHECK(dee.state().season == 1);
}

TEST_CASE_METHOD(Unmoderated, "a forgotten member leaves no vote, and their choices stay guarded") {
  dee.says("/set level hard");
  dee.says("/set listen off");
  play(dee.chat, game::event::Forgotten{dee.person.id});
  CHECK(eve.says("/set listen off").notice() == "notice.second_choice");
  CHECK(dee.says("/set level easy").notice() == "notice.second_choice");
}
