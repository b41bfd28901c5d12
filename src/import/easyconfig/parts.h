/* Each carries one part of a recipe over, and may rely on those above it. */
#pragma once

#include "import/easyconfig/recipe.h"

void recipe_carry_identity(Recipe *recipe);
void recipe_choose_easyblock(Recipe *recipe);
void recipe_carry_dependencies(Recipe *recipe);
void recipe_carry_sources(Recipe *recipe);
void recipe_carry_steps(Recipe *recipe);
void recipe_carry_environment(Recipe *recipe);
void recipe_carry_module(Recipe *recipe);
void recipe_carry_tests(Recipe *recipe);
