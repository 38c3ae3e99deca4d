#include <functional>

#include "tests/platforms/conformance/responding_channels.hpp"
#include "tests/platforms/gateway/discord_channel.hpp"
#include "tests/platforms/gateway/qq_channel.hpp"
#include "tests/platforms/onebot/channel.hpp"
#include "tests/platforms/telegram/channel.hpp"
#include "tests/platforms/wecom/channel.hpp"

namespace bot24::test {
namespace {

using namespace std::chrono_literals;
using Open = std::function<std::unique_ptr<Channel>()>;

template <class Kind, class... Arguments>
Open opener(Arguments... arguments) {
  return [=] { return std::make_unique<Kind>(arguments...); };
}

const std::map<std::string, Open> channels{
    {"WeChat", opener<WeChatChannel>()},
    {"the plugin API", opener<PluginChannel>()},
    {"Telegram, polling", opener<TelegramChannel>(TelegramChannel::Transport::polling)},
    {"Telegram, webhook", opener<TelegramChannel>(TelegramChannel::Transport::webhook)},
    {"OneBot, WebSocket", opener<OneBotChannel>(OneBotChannel::Transport::socket)},
    {"OneBot, webhook", opener<OneBotChannel>(OneBotChannel::Transport::webhook)},
    {"OneBot, webhook without an API",
     opener<OneBotChannel>(OneBotChannel::Transport::webhook_without_api)},
    {"WeCom", opener<WeComChannel>()},
    {"Discord", opener<DiscordChannel>()},
    {"QQ", opener<QQChannel>()},
};

/// A chat in English whose rounds last an hour: a group, where the platform has them.
struct Table {
  explicit Table(const std::string& name) : channel(channels.at(name)()) { prepare(ann, place); }

  void prepare(const Speaker& admin, Place where) const {
    channel->ask(admin, where, "/set language en");
    REQUIRE_THAT(channel->ask(admin, where, "/set seconds 3600").text, has("Saved"));
  }

  std::string ask(const Speaker& speaker, const std::string& text) const {
    return channel->ask(speaker, place, text).text;
  }

  /// Gives its answer.
  std::string deal() const { return channel->answer_to(channel->ask(ann, place, "/play")); }

  const std::unique_ptr<Channel> channel;
  const Channel::Traits traits = channel->traits();
  const Place place = traits.has_groups ? Place::group : Place::direct;
  const Speaker& rival = traits.has_groups ? bo : ann;
};

void on_every_channel(const std::function<void(const Table&, Channel&)>& play) {
  for (const auto& entry : channels) {
    DYNAMIC_SECTION(entry.first) {
      const Table table(entry.first);
      play(table, *table.channel);
    }
  }
}

}  // namespace

TEST_CASE("four numbers get their solutions") {
  on_every_channel([](const Table& table, Channel& channel) {
    CHECK_THAT(table.ask(ann, "3 3 8 8"), has("8") && has("= 24") && has("in just 1 way"));
    CHECK_THAT(table.ask(ann, "1 1 1 1"), has("No solution"));
    CHECK_THAT(channel.ask(bo, Place::direct, "1 4 5 6").text, has("= 24"));
  });
}

TEST_CASE("each platform's strict setting leaves a bare command to the host") {
  std::vector<std::unique_ptr<Channel>> strict;
  strict.push_back(std::make_unique<TelegramChannel>(TelegramChannel::Transport::polling,
                                                     Settings{{"telegram.strict", "true"}}));
  strict.push_back(std::make_unique<OneBotChannel>(OneBotChannel::Transport::socket,
                                                   Settings{{"onebot.strict", "true"}}));
  strict.push_back(std::make_unique<WeComChannel>(Settings{{"wecom.strict", "true"}}));
  strict.push_back(std::make_unique<DiscordChannel>(Settings{{"discord.strict", "true"}}));
  strict.push_back(std::make_unique<QQChannel>(Settings{{"qq.strict", "true"}}));
  for (const auto& channel : strict) {
    channel->say(ann, Place::group, "/play");
    const auto first = channel->ask(ann, Place::group, "/24 steps 3 3 8 8");
    CHECK_THAT(first.text, has("All together"));
    CHECK_THAT(json::serialize(first.call), has("/24 play"));
  }
}

TEST_CASE("the first right answer wins the round") {
  on_every_channel([](const Table& table, Channel&) {
    const auto answer = table.deal();
    CHECK_THAT(table.ask(ann, answer + "+99"), has("❌"));
    CHECK_THAT(table.ask(table.rival, answer), has("Correct!"));
    CHECK_THAT(table.ask(ann, answer), has(table.traits.has_groups ? "Also right" : "Right again"));
    CHECK_THAT(table.ask(table.rival, "/stats"), has(", 1 win"));
  });
}

TEST_CASE(
    "a match pauses where the bot speaks first in a group, and otherwise deals with the verdict") {
  on_every_channel([](const Table& table, Channel& channel) {
    const auto first = channel.ask(ann, table.place, "/play 2");
    const bool pauses = table.traits.has_groups && table.traits.pushes;
    const auto win = [&](const Heard& deal) {
      auto verdict = channel.ask(table.rival, table.place, channel.answer_to(deal));
      CHECK_THAT(verdict.text, has("Correct!"));
      return pauses ? channel.hear_later() : verdict;
    };
    const auto second = win(first);
    CHECK_THAT(second.text, has("Round 2 of 2"));
    CHECK_THAT(win(second).text, has("Match over") && has("2 wins"));
  });
}

TEST_CASE("a round that times out is announced") {
  on_every_channel([](const Table& table, Channel& channel) {
    table.deal();
    channel.bot().advance(1h);
    // Where the bot cannot speak first, the news rides on its next reply.
    if (!table.traits.pushes) channel.say(ann, table.place, "/stats");
    CHECK_THAT(channel.hear().text, has("Time is up") && has("= 24"));
    CHECK_THAT(table.ask(ann, "/stats"), has("0 wins") && !has("Time is up"));
  });
}

TEST_CASE("a right answer that the platform delivers ten minutes late is told it was in time") {
  on_every_channel([](const Table& table, Channel& channel) {
    const auto answer = table.deal();
    channel.bot().advance(1h + 5min);
    if (table.traits.pushes) CHECK_THAT(channel.hear().text, has("Time is up"));
    channel.delay = 10min;
    CHECK_THAT(table.ask(table.rival, answer), has("Right") && has("and in time"));
  });
}

TEST_CASE("a repeated delivery scores once") {
  on_every_channel([](const Table& table, Channel& channel) {
    const auto answer = channel.utter(table.rival, table.place, table.deal());
    channel.deliver(answer);
    const auto verdict = channel.hear().text;
    CHECK_THAT(verdict, has("Correct!"));
    channel.deliver(answer);
    if (table.traits.always_responds) CHECK(channel.hear().text == verdict);
    CHECK_THAT(table.ask(table.rival, "/stats"), has(", 1 win"));
  });
}

TEST_CASE("a forged request is refused and changes nothing") {
  on_every_channel([](const Table& table, Channel& channel) {
    const auto answer = table.deal();
    const int status = channel.forge(channel.utter(table.rival, table.place, answer));
    CHECK((status == 401 || status == 403 || status == 404));
    CHECK_THAT(table.ask(ann, answer), has("Correct!"));
  });
}

TEST_CASE("a name full of the platform's markup stays text") {
  on_every_channel([](const Table& table, Channel&) {
    const Speaker joker{table.rival.id, table.traits.markup};
    if (!table.traits.has_nicknames) table.ask(joker, "/name " + joker.name);
    CHECK_THAT(table.ask(joker, table.deal()), has("Correct!"));
    CHECK_THAT(table.ask(joker, "/top"), has(table.traits.inert_markup + " — "));
  });
}

TEST_CASE("with default settings, no reply has a link to this machine") {
  on_every_channel([](const Table& table, Channel&) {
    for (const auto* command : {"/room", "/worksheet"})
      CHECK_THAT(table.ask(ann, command), has("web address") && !has("http"));
    CHECK_THAT(table.ask(ann, "/daily"), has("Daily puzzle") && !has("http"));
  });
}

TEST_CASE("one member cannot silence the bot in a group, or wipe its ranking") {
  on_every_channel([](const Table& table, Channel&) {
    if (!table.traits.has_groups) return;
    table.ask(ann, table.deal());
    for (const auto* command : {"/set listen off", "/reset scores", "/reset scores confirm"})
      table.ask(bo, command);
    CHECK_THAT(table.ask(bo, "/top"), has("1 win"));
  });
}

TEST_CASE("the bot's own link stays whole beside a name that is an address") {
  TelegramChannel telegram(TelegramChannel::Transport::polling,
                           {{"server.public_url", "https://24.example"}});
  const Speaker joker{bo.id, "spam.cn"};
  telegram.ask(joker, Place::group, telegram.answer_to(telegram.ask(ann, Place::group, "/daily")));
  CHECK_THAT(telegram.ask(ann, Place::group, "/daily").text,
             has("spam．cn") && has("https://24.example/?daily"));
}

TEST_CASE("a name forms no link, and calls nobody") {
  on_every_channel([](const Table& table, Channel&) {
    if (!table.traits.finds_links) return;
    const Speaker joker{table.rival.id, "spam.cn @victim"};
    if (!table.traits.has_nicknames) table.ask(joker, "/name " + joker.name);
    CHECK_THAT(table.ask(joker, table.deal()), has("Correct!") && !has("spam.cn"));
    CHECK_THAT(table.ask(joker, "/top"), has("spam．cn") && !has("@victim"));
  });
}

TEST_CASE("what a platform turns down arrives later, once, and scores once") {
  on_every_channel([](const Table& table, Channel& channel) {
    if (!table.traits.pushes) return;
    int wins = 0;
    for (const auto fault :
         {Fault::too_fast, Fault::server_error, Fault::expired_token, Fault::dropped_connection}) {
      CAPTURE(fault);
      const int failures = channel.failures();
      table.deal();
      channel.fail_once(fault);
      channel.bot().advance(1h);
      CHECK_THAT(channel.hear_later().text, has("Time is up"));
      CHECK(channel.failures() == failures + 1);
      if (table.traits.always_responds) continue;

      const auto answer = table.deal();
      channel.fail_once(fault);
      channel.say(table.rival, table.place, answer);
      CHECK_THAT(channel.hear_later().text, has("Correct!"));
      CHECK(channel.failures() == failures + 2);
      ++wins;
    }
    CHECK_THAT(table.ask(table.rival, "/stats"), has(fmt::format(", {} wins", wins)));
  });
}

TEST_CASE("while the store cannot write, solving goes on and a player is told to try again",
          "[sqlite]") {
  on_every_channel([](const Table& table, Channel& channel) {
    const auto answer = table.deal();
    const auto store = channel.bot().store().connect();
    store->run(R"(CREATE TRIGGER disk_full BEFORE INSERT ON messages
                      BEGIN SELECT RAISE(ABORT, 'the disk is full'); END)");
    CHECK_THAT(table.ask(ann, "1 1 1 1"), has("No solution"));
    CHECK_THAT(table.ask(table.rival, answer), has("try again"));
    store->run("DROP TRIGGER disk_full");
    CHECK_THAT(table.ask(table.rival, answer), has("Correct!"));
    CHECK_THAT(table.ask(table.rival, "/stats"), has(", 1 win"));
  });
}

TEST_CASE("someone who blocks the bot holds up nobody else") {
  on_every_channel([](const Table& table, Channel& channel) {
    if (!table.traits.pushes) return;
    for (const auto& player : {bo, ann}) table.prepare(player, Place::direct);
    channel.ask(bo, Place::direct, "/play 1 4 5 6");
    channel.bot().advance(30min);
    channel.ask(ann, Place::direct, "/play 3 3 8 8");
    channel.block(bo);
    channel.bot().advance(30min);
    channel.bot().advance_until([&] { return channel.failures() > 0; }, 0s);
    channel.bot().advance(30min);
    CHECK_THAT(channel.hear().text, has("Time is up for 3 3 8 8"));
  });
}

}  // namespace bot24::test
