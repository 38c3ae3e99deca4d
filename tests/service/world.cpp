#include "tests/service/world.hpp"

namespace bot24::test {
namespace {

class TestPlatform final : public platforms::Platform {
 public:
  explicit TestPlatform(Mailbox& mailbox) : mailbox_(mailbox) {}

  std::string name() const override { return "test"; }

  void start(const platforms::Host& host) override {
    mailbox_.clock = [&bot = host.bot] { return bot.now(); };
    if (mailbox_.reach_of({}) != game::Reach::never) host.bot.add_sender(name(), mailbox_);
  }

 private:
  Mailbox& mailbox_;
};

}  // namespace

awaitable<service::Delivery> Mailbox::send(service::Push push) {
  const std::scoped_lock lock(mutex_);
  service::Delivery delivery;
  if (!script_.empty()) {
    delivery = script_.front();
    script_.pop_front();
  } else if (judge) {
    delivery = judge(push);
  }
  letters_.push_back({std::move(push), clock(), delivery.result});
  arrived_.notify_all();
  co_return delivery;
}

void Mailbox::script(service::Delivery delivery) {
  const std::scoped_lock lock(mutex_);
  script_.push_back(std::move(delivery));
}

void Mailbox::wait_for(std::size_t attempts) {
  std::unique_lock lock(mutex_);
  if (!arrived_.wait_for(lock, patience, [&] { return letters_.size() >= attempts; })) {
    throw std::runtime_error("the push never came");
  }
}

std::vector<Mailbox::Letter> Mailbox::letters(std::size_t at_least) {
  wait_for(at_least);
  const std::scoped_lock lock(mutex_);
  return letters_;
}

Heard Person::says(const std::string& text, const std::string& id) const {
  // Apart from those of earlier runs, whose stores some tests open.
  static std::atomic<std::int64_t> count =
      std::chrono::system_clock::now().time_since_epoch().count();
  chat::Message message = envelope;
  message.id = id.empty() ? std::to_string(++count) : id;
  message.text = text;
  return {bot.handle(std::move(message))};
}

std::int64_t Person::points() const {
  const auto entries = says("/top").replies.at(0).entries.value();
  const auto own = std::ranges::find(entries, envelope.user.id, &chat::Entry::user);
  return own == entries.end() ? 0 : own->points;
}

Heard Person::is_forgotten() const {
  says("/forget me");
  return says("/forget me confirm");
}

World::World(game::Reach reach, RunningBot::Settings settings, service::Pace pace)
    : mailbox(reach, pace),
      bot(std::move(settings), [this] { return std::make_unique<TestPlatform>(mailbox); }) {}

Person World::in_group(const std::string& name, const std::string& group, game::Role role) {
  return {bot,
          {.chat = {"test", group, true}, .user = {"id-" + name, name, role}, .language = "en"}};
}

Person World::alone(const std::string& name) {
  return {bot, {.chat = {"test", "with-" + name}, .user = {"id-" + name, name}, .language = "en"}};
}

void World::settle() {
  const auto live = std::to_string(bot.now().time_since_epoch().count());
  bot.advance_until([&] { return count("outbox WHERE held = 0 AND expires_at > " + live) == 0; },
                    0s);
}

std::int64_t World::count(const std::string& rows) const {
  return bot.store().number("SELECT count(*) FROM " + rows);
}

}  // namespace bot24::test
