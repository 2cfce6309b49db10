// Everything that a program which embeds entail needs.
#pragma once

#include "entail/answer_format.hpp"
#include "entail/engine.hpp"
#include "entail/version.hpp"
