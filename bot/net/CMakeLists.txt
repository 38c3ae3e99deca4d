bot24_library(net HEADERS async LINKS bot24_async Boost::url OpenSSL::SSL OpenSSL::Crypto)
