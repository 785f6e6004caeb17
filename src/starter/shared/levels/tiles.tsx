<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="tiles" tilewidth="16" tileheight="16" tilecount="32" columns="8">
 <image source="tiles.png" width="128" height="64"/>
 <tile id="3">
  <properties>
   <property name="nav" value="floor_0_100"/>
  </properties>
 </tile>
 <tile id="4">
  <properties>
   <property name="nav" value="floor_100_0"/>
  </properties>
 </tile>
 <tile id="5">
  <properties>
   <property name="nav" value="one_way"/>
  </properties>
 </tile>
 <tile id="6">
  <properties>
   <property name="nav" value="one_way"/>
  </properties>
 </tile>
 <tile id="7">
  <properties>
   <property name="nav" value="one_way"/>
  </properties>
 </tile>
 <tile id="24">
  <animation>
   <frame tileid="24" duration="180"/>
   <frame tileid="25" duration="180"/>
   <frame tileid="26" duration="180"/>
   <frame tileid="27" duration="180"/>
  </animation>
 </tile>
</tileset>
