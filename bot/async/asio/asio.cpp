// Asio's own code, compiled once for the whole program.
#include <utility>  // Asio 1.81 uses std::exchange without including it.

#include <boost/asio/impl/src.hpp>
#include <boost/asio/ssl/impl/src.hpp>
