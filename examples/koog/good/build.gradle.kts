plugins {
    kotlin("jvm") version "2.3.10"
    kotlin("plugin.serialization") version "2.3.10"
}

val koog = "1.0.0"

dependencies {
    implementation("ai.koog:koog-agents:$koog")
    implementation("ai.koog:prompt-executor-openai-client:$koog")
}
