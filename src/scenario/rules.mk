# Every file of src/scenario/builtin becomes a built-in scene: these first, then any other.
SCENE_ORDER := toss flip slosh dam pendulum ringdown pair \
    bounce collide impulse cannon orbit incline drag float spring spinner
SCENES_FOUND := $(sort $(wildcard src/scenario/builtin/*.ini))
SCENES_LISTED := $(filter $(SCENES_FOUND),$(SCENE_ORDER:%=src/scenario/builtin/%.ini))
SCENE_FILES := $(SCENES_LISTED) $(filter-out $(SCENES_LISTED),$(SCENES_FOUND))

# Depending on the folder notices a scene that has been removed.
$(BUILD)/generated/builtin_scenes.inc: src/scenario/embed.sh $(SCENE_FILES) \
    $(wildcard src/scenario/builtin/.)
	@mkdir -p $(@D)
	@sh src/scenario/embed.sh $(SCENE_FILES) >$@

$(BUILD)/src/scenario/open.o: $(BUILD)/generated/builtin_scenes.inc
