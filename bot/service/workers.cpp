#include "bot/service/workers.hpp"

#include <boost/asio/post.hpp>
#include <thread>

namespace bot24::service {
namespace {

constexpr int max_jobs = 64;
/// WeChat gives up on an answer after five seconds.
constexpr std::chrono::seconds max_queue_time{3};

}  // namespace

// Half the cores, which leaves the rest for messages.
Workers::Workers() : pool_(std::max(1U, std::thread::hardware_concurrency() / 2)) {}

awaitable<void> Workers::run(std::function<void()> job) {
  return async::until_done([this, job = std::move(job)](async::Done done) mutable {
    if (++jobs_ > max_jobs) {
      --jobs_;
      return done(std::make_exception_ptr(async::Overloaded("too many long searches are waiting")));
    }
    const auto too_late = std::chrono::steady_clock::now() + max_queue_time;
    boost::asio::post(pool_, [this, too_late, job = std::move(job), done = std::move(done)] {
      std::exception_ptr error;
      try {
        if (std::chrono::steady_clock::now() > too_late)
          throw async::Overloaded("the wait for a search was too long");
        job();
      } catch (const std::exception&) {
        error = std::current_exception();
      }
      --jobs_;
      done(error);
    });
  });
}

void Workers::post(std::function<void()> job) { boost::asio::post(pool_, std::move(job)); }

void Workers::stop() {
  pool_.stop();
  pool_.join();
}

}  // namespace bot24::service
