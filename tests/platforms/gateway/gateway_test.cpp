#include "tests/platforms/gateway/discord_channel.hpp"
#include "tests/platforms/gateway/qq_channel.hpp"
#include "tests/support/log_lines.hpp"

namespace bot24::test {

using namespace std::chrono_literals;

TEMPLATE_TEST_CASE("after a drop it resumes, and answers what came meanwhile", "", DiscordChannel,
                   QQChannel) {
  TestType channel;
  channel.ask(ann, Place::direct, "1 1 1 1");
  channel.gateway.close(4000);
  CHECK_THAT(channel.ask(ann, Place::direct, "1 4 5 6").text, has("1 4 5 6"));
  channel.gateway.send({{"op", 7}});
  channel.bot().advance_until([&] { return channel.gateway.resumes == 2; }, 0s);
  CHECK(channel.gateway.close_code == 4000);
  CHECK(channel.gateway.identifies == 1);

  channel.gateway.send({{"op", 9}, {"d", false}});
  channel.bot().advance_until([&] { return channel.gateway.identifies == 2; }, 0s);
  channel.gateway.close(4007);
  channel.bot().advance_until([&] { return channel.gateway.identifies == 3; }, 0s);
}

TEST_CASE("a session that cannot be resumed is given up") {
  QQChannel qq;
  qq.ask(ann, Place::direct, "1 1 1 1");
  qq.gateway.takes_resumes = false;
  qq.gateway.close(4009);
  qq.bot().advance_until([&] { return qq.gateway.identifies == 2; }, 0s);
  CHECK(qq.gateway.resumes == 2);
}

TEST_CASE("a heartbeat is sent when asked for, and one without an answer ends the link") {
  DiscordChannel discord;
  discord.ask(ann, Place::direct, "1 1 1 1");
  const int beats = discord.gateway.beats;
  discord.gateway.send({{"op", 1}});
  discord.bot().advance_until([&] { return discord.gateway.beats > beats; }, 0s);
  discord.gateway.heartbeat_interval = 50;
  discord.gateway.answers_beats = false;
  discord.gateway.close(4000);
  discord.bot().advance_until([&] { return discord.gateway.resumes >= 2; }, 0s);
  CHECK(discord.gateway.identifies == 1);
}

TEST_CASE("a gateway that keeps ending its sessions gets no loop of identifies") {
  const LogLines log;
  DiscordChannel discord;
  for (int identifies = 1; identifies <= 5; ++identifies) {
    discord.bot().advance_until([&] { return discord.gateway.identifies == identifies; }, 0s);
    discord.gateway.close(4009);
  }
  discord.bot().advance_until([&] { return log.count("only every three minutes") == 1; }, 0s);
  CHECK(discord.gateway.identifies == 5);
}

}  // namespace bot24::test
